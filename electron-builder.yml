appId: org.brushfire.editor
icon: assets/icon.png
copyright: Copyright © 2027 The Brushfire authors
directories:
  output: release
# Everything is bundled. Without the last line, Electron's downloader would land in app.asar.
files:
  - dist/electron
  - dist/renderer
  - '!node_modules'
extraResources:
  - LICENSE
  - { from: dist/THIRD-PARTY-LICENSES.txt, to: THIRD-PARTY-LICENSES.txt }
npmRebuild: false
publish: null
artifactName: ${name}-${version}-${os}-${arch}.${ext}
# Playwright needs the inspector, so the end-to-end tests run the app unpackaged.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
fileAssociations:
  - ext: map
    name: Brushfire map
    description: Nightfire, Half-Life or Quake map
    mimeType: text/x-quake-map
    role: Editor

win:
  target: [nsis, portable]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
  # electron-builder supports file associations only so.
  perMachine: true
  artifactName: ${name}-${version}-setup.${ext}
portable:
  # Only `true` gives each launch its own directory, whatever the typings say. A launch first deletes its directory.
  unpackDirName: true
  artifactName: ${name}-${version}-portable.${ext}

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
  category: public.app-category.graphics-design
  # Ad hoc: Apple silicon runs nothing unsigned, and changing the fuses voids Electron's own signature.
  identity: '-'
  hardenedRuntime: false

linux:
  target: [AppImage, deb]
  category: Graphics
  synopsis: Level editor for Nightfire, Half-Life and Quake
  syncDesktopName: true
  # A deb must have this and a homepage. Both are in a reserved domain, until a release gives real ones.
  maintainer: The Brushfire authors <brushfire@example.org>
extraMetadata:
  homepage: https://example.org/brushfire
