PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve play test bench bench-odds soak pictures

serve: .venv/.installed
	@exec $(BIN)/blackjack serve $(ARGS)

play: .venv/.installed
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

pictures: .venv/.installed
	$(BIN)/python -m tests.pictures

.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
