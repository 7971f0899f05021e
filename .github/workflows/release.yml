# Builds all that a release holds. For a tag it also drafts the release; publishing it is left to a person.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, wheel: x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, wheel: aarch64 }
          - { os: macos-15, target: aarch64-apple-darwin, wheel: aarch64 }
          - { os: macos-15-intel, target: x86_64-apple-darwin, wheel: x86_64 }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, wheel: x64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - name: Install a C compiler for musl, which the allocator needs
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - name: Build the command
        run: |
          rustup update stable --no-self-update && rustup default stable
          rustup target add "$TARGET"
          cargo build --locked --release --package caniptx --target "$TARGET"
          folder=caniptx-$TARGET
          mkdir "$folder" out
          cp LICENSE-* "$folder"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/caniptx.exe" "$folder"
            7z a "out/$folder.zip" "$folder"
          else
            cp "target/$TARGET/release/caniptx" "$folder"
            tar -czf "out/$folder.tar.gz" "$folder"
          fi
          "$folder/caniptx" check core/tests/modules
      # On Linux it builds in a container with an old glibc.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.wheel }}
          manylinux: "2014"
          args: --release --out out --target-dir target/wheel
      - name: Try the wheel
        run: |
          python -m pip install --no-index out/*.whl
          caniptx check core/tests/modules
          python -c 'import caniptx; assert caniptx.resolve("12.6", "RTX 5060 Ti").ptx == "8.7"'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: out/
          if-no-files-found: error

  site-and-extension:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo xtask dist
      - run: cargo xtask vscode
      - run: mkdir out && cp target/caniptx-site-*.tar.gz integrations/vscode/*.vsix out/
      - uses: actions/upload-artifact@v4
        with:
          name: site-and-extension
          path: out/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [native, site-and-extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: out
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" out/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
