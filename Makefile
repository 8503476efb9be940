# Builds the gallery in out/ from models/. `make MESHINK=meshink` uses an installed binary.
MESHINK = target/release/meshink

# out/house.svg and out/house-ANYTHING.fig are both pictures of models/house.obj, .stl or the like.
PICTURES = house.svg house.fig knot.svg

out/house.fig: FLAGS = --azimuth 45 --elevation 30

all: $(PICTURES:%=out/%)

model = $(filter-out %.mtl,$(wildcard models/$(firstword $(subst -, ,$(basename $1))).*))

.SECONDEXPANSION:
out/%: $$(call model,$$*) Makefile $(filter target/%,$(MESHINK))
	$(MESHINK) $< -o $@ --depfile target/deps/$*.d $(FLAGS)

target/release/meshink: Cargo.toml Cargo.lock $(shell find src -name '*.rs')
	cargo build --release
	@touch $@

clean:
	$(RM) $(PICTURES:%=out/%)

.PHONY: all clean
-include $(wildcard target/deps/*.d)
