# Each target first sets up what it needs, in .venv.
PYTHON ?= python3
BIN = .venv/bin

.PHONY: play test lint bench compiled

play: .venv/for-play compiled
	@$(BIN)/upcard

test: .venv/for-work compiled
	$(BIN)/pytest -q -n auto

lint: .venv/for-work
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src

# One benchmark alone: make bench ONLY=store
bench: .venv/for-work compiled
	$(BIN)/python benchmarks/run.py $(ONLY)

# As an ordinary install does, so that a start is quick even where Python writes no bytecode.
compiled: .venv/for-play
	@$(BIN)/python -m compileall -q src

.venv/for-play: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/for-work: .venv/for-play
	$(BIN)/python -m pip install --quiet --editable ".[dev,fast,rl]"
	touch $@
