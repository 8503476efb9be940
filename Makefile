# Builds the gallery in out/ from models/. `make MESHINK=meshink` uses an installed binary.
MESHINK = target/release/meshink

# out/house.svg and out/house-ANYTHING.fig are both pictures of models/house.obj, .stl or the like.
SORTS = exact average reverse none
SHADINGS = flat smooth toon hatch
STEPS = 1 2 3
PICTURES = chapel.svg house.svg house-lit.svg house-outline.svg house-world.fig house-world.svg \
	glass.svg pulley-apart.svg plant.svg membrane.svg bracket-sheet.svg pulley-sheet.svg \
	$(SORTS:%=toys-%.svg) $(SHADINGS:%=knot-%.svg) $(STEPS:%=pulley-step%.svg) surfaces.svg surfaces.pdf_tex

# The README shows these on pages of any colour.
FLAGS = --background white
variant = $(lastword $(subst -, ,$(basename $@)))
$(SORTS:%=out/toys-%.svg): FLAGS += --sort $(variant) --edges none --size 400x260
$(SHADINGS:%=out/knot-%.svg): FLAGS += --shading $(variant) --azimuth 10 --elevation 10 --size 400x400
out/knot-hatch.svg: FLAGS += --line-width 0.6
out/chapel.svg out/house-lit.svg: FLAGS += --shadows --occlusion --ground
out/chapel.svg: FLAGS += --shading smooth --fov 25 --sun -30,38 --line-width 0.45 --line-color '\#444'
out/house.svg out/house-lit.svg: FLAGS += --fov 25
out/house-outline.svg: FLAGS += --fill white --shading none --view iso
out/house-world.%: FLAGS += --wireframe --axes --azimuth 45 --elevation 30
out/pulley-apart.svg: FLAGS += --explode 1 --balloons --shading smooth
out/plant.svg: FLAGS += --shading toon --size 800x600
out/membrane.svg: FLAGS += --field deflection --colormap coolwarm --range -1:1 --isolines 10 --colorbar \
	--shading none --elevation 35 --size 640x400
out/%-sheet.svg: FLAGS += --sheet --size a4-landscape --dimensions
out/bracket-sheet.svg: FLAGS += --section x=50%
out/pulley-sheet.svg: FLAGS += --section z=0 --labels

# An assembly manual.
out/pulley-step%.svg: FLAGS += --keep-frame --balloons --size 640x400 --margin 40
out/pulley-step1.svg: FLAGS += --only wheel --only shaft --move shaft=70,0,0
out/pulley-step2.svg: FLAGS += --hide base --hide '*bolt' --move left_support=-22,0,0 --move right_bush=24,0,0 --move right_support=44,0,0
out/pulley-step3.svg: FLAGS += --move '*bolt=0,45,0' --move base=0,-12,0

# A paper's figure. LaTeX sets its labels; the SVG has plain ones.
SURFACES = models/peak.obj models/saddle.obj models/wave.obj
out/surfaces.%: FLAGS += --row --labels --up z --size 170mm --field z --isolines 7 --colorbar --box --shading none
out/surfaces.pdf_tex: FLAGS += --label '0,0,1=$$p_0$$' --label '1,0,1=$$p_1$$' --label '0.5,0,1=$$p_2$$'
out/surfaces.svg: FLAGS += --label 0,0,1=p₀ --label 1,0,1=p₁ --label 0.5,0,1=p₂

all: $(PICTURES:%=out/%)

model = $(filter-out %.mtl,$(wildcard models/$(firstword $(subst -, ,$(basename $1))).*))

.SECONDEXPANSION:
out/%: $$(call model,$$*) Makefile $(filter target/%,$(MESHINK))
	$(MESHINK) $< -o $@ --depfile target/deps/$*.d $(FLAGS)

out/surfaces.svg out/surfaces.pdf_tex: $(SURFACES) Makefile $(filter target/%,$(MESHINK))
	$(MESHINK) $(SURFACES) -o $@ $(FLAGS)

target/release/meshink: Cargo.toml Cargo.lock $(shell find src -name '*.rs')
	cargo build --release
	@touch $@

clean:
	$(RM) $(PICTURES:%=out/%) out/surfaces.pdf

.PHONY: all clean
-include $(wildcard target/deps/*.d)
