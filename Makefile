PYTHON ?= python3
EXAMPLES ?= 20000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: serve play test bench bench-odds soak fuzz pictures

serve: .venv/.runs
	@exec $(BIN)/blackjack serve $(ARGS)

play: .venv/.runs
	@exec $(BIN)/blackjack play $(ARGS)

test: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses=auto $(ARGS)

bench-odds: .venv/.installed
	$(BIN)/python -m tests.bench.odds

bench: .venv/.installed
	$(BIN)/python -m tests.bench.host $(ARGS)

soak: .venv/.installed
	$(BIN)/python -m tests.bench.soak $(ARGS)

fuzz: .venv/.installed
	FUZZ_EXAMPLES=$(EXAMPLES) $(BIN)/pytest -m fuzz --numprocesses=auto --timeout=0 $(ARGS)

pictures: .venv/.installed
	$(BIN)/python -m tests.pictures

# Serving and playing need none of the development tools.
.venv/.runs: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.runs

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
