# Shorthands over the CMake presets. docs/building.md describes them.
.PHONY: game run site test-programs test compatibility bench lint format fuzz corpus mutants package image clean
.NOTPARALLEL:

game:
	@scripts/setup game
	cmake --preset game --log-level=WARNING
	cmake --build build

run: game
	build/qek serve $(ARGS)

site: game
	@echo "The site is in build/site."

test-programs:
	@scripts/setup game unit npm test package conda
	cmake --preset test --log-level=WARNING
	cmake --build build

test: test-programs
	ctest --test-dir build --parallel $$(getconf _NPROCESSORS_ONLN) --output-on-failure --no-tests=error
	node --test $$(find tests -name '*.test.js' -not -path 'tests/release1/*' | sort)

compatibility: test-programs
	@scripts/setup clang git
	scripts/release1
	node --test $$(find tests/release1 -name '*.test.js' | sort)

bench:
	@scripts/setup game unit npm test package conda bench
	cmake --preset bench --log-level=WARNING
	cmake --build build --target qek benchmarks
	scripts/bench $(ARGS)

lint:
	@scripts/setup game unit npm clang lint conda
	scripts/lint

format:
	@scripts/setup npm lint conda
	scripts/lint --format

fuzz:
	@scripts/setup game unit clang
	scripts/fuzz $(ARGS)

corpus: test-programs
	scripts/corpus

mutants:
	@scripts/setup game unit npm
	scripts/mutants $(ARGS)

package: game
	@scripts/setup package
	cmake --build build --target packages

# libpq must be there before the build looks for it.
image:
	@scripts/setup image
	@$(MAKE) --no-print-directory game
	packaging/image.sh build/qek build/image build/packages/qek-image.tar

clean:
	rm -rf build
