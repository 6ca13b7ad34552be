PYTHON ?= python3
EXAMPLES ?= 20000
BIN := .venv/bin
LOCK := requirements.lock
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint $(LOCK)
# The lock must have a wheel of every package for each of these, so that nobody needs a compiler.
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin \
	x86_64-pc-windows-msvc aarch64-pc-windows-msvc
PYTHONS := 3.11 3.12 3.13 3.14
UV := .venv/upgrade/bin/uv
NEW_LOCK := .venv/upgrade/$(LOCK)

.PHONY: serve play test bench bench-odds bench-puzzles soak fuzz snapshots pictures edge-table upgrade

serve: .venv/.runs
	@exec $(BIN)/blackjack serve --web 8080 $(ARGS)

play: .venv/.runs
	@exec $(BIN)/blackjack play $(ARGS)

test: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/python -m compileall -q app ssh_server  # once, for the many processes that tests start
	$(BIN)/pytest --numprocesses=$$(($$(getconf _NPROCESSORS_ONLN) + 1)) --dist=worksteal $(ARGS)

bench-odds: .venv/.installed
	$(BIN)/python -m tests.bench.odds

bench-puzzles: .venv/.installed
	$(BIN)/python -m tests.bench.puzzles

bench: .venv/.installed
	$(BIN)/python -m tests.bench.host $(ARGS)

soak: .venv/.installed
	$(BIN)/python -m tests.bench.soak $(ARGS)

fuzz: .venv/.installed
	FUZZ_EXAMPLES=$(EXAMPLES) $(BIN)/pytest -m fuzz --numprocesses=auto --timeout=0 $(ARGS)

snapshots: .venv/.installed
	UPDATE_SNAPSHOTS=1 $(BIN)/pytest --numprocesses=4 tests/ui/test_screens.py

pictures: .venv/.installed
	$(BIN)/python -m tests.pictures

edge-table: .venv/.installed
	$(BIN)/python -m tests.odds.edge_table

# In an environment of its own, so that it works whatever state the old lock is in.
upgrade:
	$(PYTHON) -m venv --clear .venv/upgrade
	.venv/upgrade/bin/pip install --quiet --disable-pip-version-check uv
	$(UV) pip compile pyproject.toml --extra dev --group build --upgrade \
		--universal --python-version 3.11 --no-annotate --custom-compile-command 'make upgrade' \
		--only-binary :all: --quiet --output-file $(NEW_LOCK)
	@for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		$(UV) pip install --dry-run --quiet --python .venv/upgrade --reinstall --only-binary :all: \
			--python-platform $$platform --python-version $$python --requirements $(NEW_LOCK) \
		|| { echo "The lock is unchanged: a wheel is missing for Python $$python on $$platform." \
			"Bound that package for that platform in pyproject.toml." >&2; exit 1; }; \
	done; done
	mv $(NEW_LOCK) $(LOCK)

# Serving and playing need none of the development tools.
.venv/.runs: .venv/.made
	$(INSTALL) --build-constraint $(LOCK) --editable .
	@touch $@

.venv/.installed: .venv/.made
	$(INSTALL) --build-constraint $(LOCK) --editable '.[dev]'
	@touch $@ .venv/.runs

# Made anew, so that nothing stays which the lock no longer names.
.venv/.made: $(LOCK) pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv --clear .venv
	$(INSTALL) pip
	@touch $@
