# For developing. It needs only Python, and installs uv and the locked versions into .venv.
PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode --python $(BIN)/python

.PHONY: demo install test slow-test lint benchmark starter

demo: install
	$(BIN)/dealpool demo

install: $(BIN)/uv
	$(SYNC) --no-dev

# The README's own command.
test: $(BIN)/uv
	$(BIN)/$(shell grep '^uv run pytest' README.md)

# Whole games in a browser, sweeps against a literal search, and processes that are killed.
slow-test: .venv/developing tests/kit/node_modules
	$(BIN)/pytest -n auto -m slow

lint: .venv/developing tests/kit/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix tests/kit run --silent lint

benchmark: .venv/developing
	$(BIN)/python -m benchmarks $(OPTIONS)

# Each game, its deals per level, and its budget: the costly games pass over their hardest shuffles.
STARTER := scorpion:250:1 wasp:250:1 yukon:25:0.1 spider1:25:1 spider2:10:0.1 spider4:10:0.1 \
  spiderette:10:0.1 klondike1:25:0.1 klondike3:25:0.1 freecell:25:1 tripeaks:25:1 golf:25:1 \
  pyramid:25:1
# The general solver's games get two deals a level. Beginners' deals are too slow to craft in the last.
CRAFTED := australian bakersdozen bakersgame beleaguered canfield easthaven eightoff fan flowergarden \
  forecell kingalbert russian seahaven streetsandalleys thumbandpouch westcliff whitehead
UNCRAFTED := alaska doubleklondike fortyandeight fortythieves gypsy josephine mrsmop simplesimon \
  willothewisp
BEGINNERS := $(filter-out spider4,$(foreach part,$(STARTER),$(firstword $(subst :, ,$(part))))) $(CRAFTED)

starter: install
	rm -f starter.db*
	for part in $(STARTER) $(addsuffix :2:0.1,$(CRAFTED) $(UNCRAFTED)); do set -- $$(echo $$part | tr : ' '); \
	  for level in easy medium hard expert; do \
	    $(BIN)/dealpool generate --db starter.db --game $$1 --count $$2 --budget $$3 \
	      --difficulty $$level --seed starter-$$level $(OPTIONS) || exit; done; done
	for game in $(BEGINNERS); do $(BIN)/dealpool generate --db starter.db --game $$game --count 10 \
	  --craft --win-rate 95- --seed starter-beginner $(OPTIONS) || exit; done
	$(BIN)/dealpool tag --db starter.db --detect early-stock $(OPTIONS)
	$(BIN)/dealpool tag --db starter.db --detect fair $(OPTIONS)
	$(BIN)/dealpool export --db starter.db --output data/starter.csv
	rm -f starter.db*

.venv/developing: $(BIN)/uv pyproject.toml uv.lock
	$(SYNC) --all-extras
	touch $@

tests/kit/node_modules: tests/kit/package-lock.json
	npm --prefix tests/kit ci --no-audit --no-fund
	touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m ensurepip --upgrade >/dev/null
	$(BIN)/python -m pip install --quiet uv
