name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  test:
    permissions:
      contents: read
    uses: ./.github/workflows/test.yml

  package:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    permissions:
      contents: read
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - name: Keep Unix line endings on Windows
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the tag is the version in Cargo.toml
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package
      - name: Keep one runner's copy of the site
        if: matrix.runner != 'ubuntu-24.04'
        run: rm dist/spades-site.*
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  release:
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum --check ./*.sha256
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes spades-*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  image:
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      packages: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-ubuntu-*
          merge-multiple: true
      - name: Name the image
        run: echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}" >>"$GITHUB_ENV"
      # The file runs no command, so building for ARM needs no emulator.
      - name: Build
        run: |
          for pair in x86_64:amd64 aarch64:arm64; do
            folder=spades-linux-${pair%:*} arch=${pair#*:}
            tar -xzf "$folder.tar.gz"
            docker build --pull --platform "linux/$arch" --file "$folder/deploy/Dockerfile" \
              --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
              --tag "$IMAGE:$GITHUB_REF_NAME-$arch" "$folder"
          done
      - name: Check that it starts, and can write to its volume
        run: |
          docker run --detach --name spades --publish 127.0.0.1:7233:7233 "$IMAGE:$GITHUB_REF_NAME-amd64"
          curl --fail --retry 10 --retry-all-errors --retry-delay 1 http://127.0.0.1:7233/health
          docker stop spades
      - name: Push
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          version=$IMAGE:$GITHUB_REF_NAME
          docker push "$version-amd64"
          docker push "$version-arm64"
          docker buildx imagetools create --tag "$version" --tag "$IMAGE:latest" "$version-amd64" "$version-arm64"

  pages:
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist-ubuntu-24.04
      - run: tar -xzf spades-site.tar.gz
      - uses: actions/upload-pages-artifact@v4
        with:
          path: spades-site
      - id: deploy
        uses: actions/deploy-pages@v5
