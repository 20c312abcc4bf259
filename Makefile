# `make run` and `make test` set up all that they need. Pass flags with, say, `make run FLAGS=--lan`.
VENV := .venv
BIN := $(VENV)/bin

# The tests start Python many times, and each start would compile all of Vexil again.
unexport PYTHONDONTWRITEBYTECODE

# Some of Playwright's calls have no time limit of their own.
NO_HANGING := -o faulthandler_timeout=600 -o faulthandler_exit_on_timeout=true

.PHONY: run test pytest lint bench clumsy

run: $(VENV)/for-running
	@echo "The vexil command is $(abspath $(BIN))/vexil. To call it by name: . $(BIN)/activate"
	$(BIN)/vexil serve --demo $(FLAGS)

test: lint pytest

# Browser tests spend much of their time waiting, so three processes suit even two cores.
pytest: $(VENV)/for-testing
	$(BIN)/python -m scripts.prepare_tests
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(NO_HANGING) $(FLAGS)

lint: $(VENV)/for-testing
	$(BIN)/ruff format --check --quiet
	$(BIN)/ruff check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports

# The clumsy player's long run. `make clumsy SEEDS=7-7 FLAGS="-k river"` plays some of it.
clumsy: $(VENV)/for-testing
	$(BIN)/pytest tests/clumsy/long_run.py -v $(FLAGS)

bench: $(VENV)/for-testing
	@for file in benchmarks/bench_*.py; do $(BIN)/python -m benchmarks.$$(basename $$file .py) || exit 1; done

$(BIN)/pip:
	sh scripts/make_venv.sh $(VENV)

$(VENV)/for-running: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

# uv installs the test tools far quicker. It does not read pip's settings, so behind a mirror pip takes over.
$(VENV)/for-testing: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[dev]' \
		|| $(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/for-running
