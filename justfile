set shell := ["bash", "-euo", "pipefail", "-c"]

# List the recipes
default:
    @just --list --unsorted

# Run itemwise, as in `just run check fixtures/term`
run *args:
    cargo run --release -- {{args}}

# Test everything below the PDF and the command line; this builds no typst
quick:
    cargo test --workspace --exclude itemwise --exclude itemwise-pdf

# Run every test
test:
    cargo test --workspace

# Format the code
fmt:
    cargo fmt --all

# Check formatting, lints and tests, as CI does
ci:
    .ci/run

# Remake the simulated data; needs LibreOffice
fixtures:
    cargo run --release -p itemwise-simulate --bin fixtures
    for format in ods xls; do soffice --headless --convert-to $format --outdir fixtures/layouts/plain-$format fixtures/layouts/plain-key-sheet/quiz.xlsx; done
    for format in ods xls; do soffice --headless --convert-to $format --outdir fixtures/formats fixtures/formats/shown.xlsx; done

# Remake the values that R gives for the simulated data
reference:
    Rscript fixtures/reference/make.R

# Remake reports/sample and the README's picture; needs pdftoppm
sample:
    rm -rf target/sample reports/sample
    SOURCE_DATE_EPOCH=1798761600 cargo run --release -- run fixtures/term --out target/sample
    mkdir -p reports/sample/{biology,maths,medicine}
    cd target/sample && for name in _overview biology/midterm maths/topic-1 maths/_course medicine/final; do cp $name.* ../../reports/sample/$(dirname $name); done
    pdftoppm -png -r 100 -singlefile reports/sample/biology/midterm.pdf docs/page-one

# Time the command line; groups are term, class, cohort, national, million and scaling
bench *groups:
    cargo build --release --workspace
    target/release/bench {{groups}}

# Damage the fixtures at random and read them
fuzz rounds="2500":
    FUZZ_ROUNDS={{rounds}} cargo test -p itemwise-analysis fuzz

# Kill runs at random moments, and check what the next run leaves
kills count="200" formats="xlsx,json":
    KILLS={{count}} KILL_FORMATS={{formats}} cargo test --workspace a_rerun_after_a_kill

# Check that the tests of scoring and statistics can fail; needs cargo-mutants
mutants *args:
    cargo mutants -p itemwise-scoring -p itemwise-stats --output target {{args}}

# Pack the binary, manual, completions and licences into target/dist
dist:
    #!/usr/bin/env bash
    set -euo pipefail
    cargo build --release --locked
    host=$(rustc --print host-tuple)
    name=$(target/release/itemwise --version | tr ' ' -)-$host
    folder=target/dist/$name
    rm -rf "$folder"
    mkdir -p "$folder/licences/fonts"
    cp target/release/itemwise{{ if os() == "windows" { ".exe" } else { "" } }} README.md CHANGELOG.md LICENSE "$folder"
    cp -r docs "$folder"
    mkdir "$folder/reports"
    cp -r reports/sample "$folder/reports"
    target/release/itemwise generate "$folder"
    cp templates/fonts/OFL.txt "$folder/licences/fonts"
    cargo tree --locked --edges normal --prefix none --format '{p}: {l} {r}' | grep -v '^itemwise' | sed 's/ (\*)$//' | sort -u > "$folder/licences/dependencies.txt"
    cargo metadata --locked --format-version 1 --filter-platform "$host" | grep -o '"manifest_path":"[^"]*"' | cut -d'"' -f4 | tr -s '\\' / |
        while read -r manifest; do
            source=$(dirname "$manifest")
            crate=$(basename "$source")
            grep -q "^$(echo "$crate" | sed -E 's/-([0-9]+\.[0-9]+\.)/ v\1/')[: ]" "$folder/licences/dependencies.txt" || continue
            mkdir -p "$folder/licences/$crate"
            find "$source" -maxdepth 2 \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'copyright*' -o -iname 'notice*' \) -prune -exec cp -r {} "$folder/licences/$crate" \;
        done
    find "$folder/licences" -type d -empty -delete
    # For the crates under this licence that ship no copy of it, typst among them.
    cp "$folder"/licences/serde-1*/LICENSE-APACHE "$folder/licences/Apache-2.0.txt"
    tar -czf "$folder.tar.gz" -C target/dist "$name"
    echo "$folder.tar.gz"
