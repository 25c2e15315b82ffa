# Each target first sets up what it needs, in .venv.
PYTHON ?= python3
BIN = .venv/bin

.PHONY: play test lint bench

play: .venv/for-play
	@$(BIN)/upcard

test: .venv/for-work
	$(BIN)/pytest -q -n auto

lint: .venv/for-work
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src

# One benchmark alone: make bench ONLY=store
bench: .venv/for-work
	$(BIN)/python benchmarks/run.py $(ONLY)

.venv/for-play: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/for-work: .venv/for-play
	$(BIN)/python -m pip install --quiet --editable ".[dev,fast]"
	touch $@
