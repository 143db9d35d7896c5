// swift-tools-version: 6.2
import PackageDescription

/// The quick build optimises only `Raster`, so that `make run` can serve maps while the release build is being made.
let quickSettings: [SwiftSetting]? =
    Context.environment["TILECAST_QUICK_BUILD"] == "1" ? [.unsafeFlags(["-Onone"])] : nil

func module(_ name: String, _ imports: [String] = [], settings: [SwiftSetting] = []) -> Target {
    .target(
        name: name, dependencies: imports.map { .target(name: $0) },
        swiftSettings: name == "Raster" ? settings : quickSettings ?? settings)
}

/// Tests are never optimised: it would take longer than running them.
func tests(_ name: String, _ imports: [String] = []) -> Target {
    .testTarget(
        name: name + "Tests", dependencies: ([name, "TestSupport"] + imports).map { .target(name: $0) },
        swiftSettings: [.unsafeFlags(["-Onone"])])
}

func system(_ name: String, _ pkgConfig: String?, _ debianPackage: String) -> Target {
    .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt([debianPackage])])
}

/// Pixel loops run a thousand times slower unoptimised, so these modules are optimised in debug builds too.
let optimised: [SwiftSetting] = [.unsafeFlags(["-O"])]

let systemLibraries = [
    system("CArchive", "libarchive", "libarchive-dev"),
    system("CCrypto", "libcrypto", "libssl-dev"),
    system("CCurl", "libcurl", "libcurl4-openssl-dev"),
    system("CDeflate", "libdeflate", "libdeflate-dev"),
    system("CExif", "libexif", "libexif-dev"),
    system("CFastCGI", "fcgi", "libfcgi-dev"),
    system("CGIF", nil, "libgif-dev"),
    system("CHiredis", "hiredis", "libhiredis-dev"),
    system("CISAL", "libisal", "libisal-dev"),
    system("CPango", "pangocairo", "libpango1.0-dev"),
    system("CPROJ", nil, "libproj-dev"),
    system("CSQLite", "sqlite3", "libsqlite3-dev"),
    system("CTurboJPEG", "libturbojpeg", "libturbojpeg0-dev"),
    system("CWebP", "libwebp", "libwebp-dev"),
    system("CXML", "libxml-2.0", "libxml2-dev"),
    system("CYAML", "yaml-0.1", "libyaml-dev"),
    system("CZlib", "zlib", "zlib1g-dev"),
]

let modules: [Target] = [
    .target(name: "CJPEG", linkerSettings: [.linkedLibrary("jpeg")]),
    .target(name: "CPNG", linkerSettings: [.linkedLibrary("png16")]),
    .target(name: "CPixelKernels", cSettings: [.unsafeFlags(["-O3"])]),
    .target(name: "CBuiltInData", exclude: ["data"]),
    .target(name: "CPlayground", exclude: ["data"]),
    .target(name: "CFeatureTypes", exclude: ["data"]),
    .target(name: "CTranslations", exclude: ["data"]),
    .target(name: "CPosix"),
    .target(name: "CEcCodes"),
    .target(name: "CBuiltInWorld", exclude: ["data"]),
    .target(name: "CGazetteer", exclude: ["data"]),
    module("Support"),
    module("Hashing", ["CCrypto"]),
    module("Compression", ["CArchive", "CZlib"]),
    module("SQLite", ["CSQLite"]),
    module("XML", ["CXML"]),
    module("Settings", ["CYAML", "Support"]),
    module("HTTPMessages", ["Support"]),
    module("Telemetry"),
    module("Redis", ["CHiredis", "Settings", "Support", "Telemetry"]),
    module("Geo", ["Support"], settings: optimised),
    module("Reprojection", ["CPROJ", "Support"]),
    module(
        "Features", ["Compression", "Geo", "Hashing", "Reprojection", "SQLite", "Support", "XML"], settings: optimised),
    module(
        "Style", ["CBuiltInWorld", "Features", "Geo", "Hashing", "Raster", "Settings", "Support"], settings: optimised),
    module("Labels", ["Drawing", "Geo", "Raster", "Support"], settings: optimised),
    module("Ground", ["CPixelKernels", "Features", "Geo", "Raster", "Style", "Support"], settings: optimised),
    module("Locales", ["CTranslations", "Settings", "Support"]),
    module("Scene", ["Codecs", "Features", "Geo", "Locales", "Raster", "Support"]),
    module("Raster", ["CPixelKernels"], settings: optimised),
    module(
        "Codecs",
        [
            "CDeflate", "CExif", "CGIF", "CISAL", "CJPEG", "CPNG", "CPixelKernels", "CTurboJPEG", "CWebP", "CZlib",
            "Raster", "Support",
        ],
        settings: optimised),
    module("Drawing", ["CPango", "CPixelKernels", "Geo", "Raster", "Support"], settings: optimised),
    module("HTTPClient", ["CCurl", "HTTPMessages", "Support"]),
    module("Loading", ["HTTPClient", "HTTPMessages", "Settings", "Support"]),
    module("Timelines", ["HTTPMessages", "Loading", "Settings", "Support", "XML"]),
    module(
        "Fields",
        [
            "CEcCodes", "CPixelKernels", "Codecs", "Compression", "Geo", "HTTPMessages", "Hashing", "Loading", "Raster",
            "SQLite", "Support", "Timelines",
        ],
        settings: optimised),
    module("Looks", ["Fields", "Raster", "Settings", "Support", "TileSources", "XML"]),
    module(
        "TileSources",
        [
            "Codecs", "Compression", "Fields", "Geo", "HTTPClient", "HTTPMessages", "Hashing", "Loading", "Raster",
            "SQLite", "Settings", "Support", "Timelines", "XML",
        ],
        settings: optimised),
    module(
        "BuiltInSources",
        ["CBuiltInData", "Codecs", "Fields", "Geo", "Loading", "Looks", "Raster", "TileSources", "Timelines"],
        settings: optimised),
    module(
        "TileCache",
        [
            "Geo", "HTTPClient", "HTTPMessages", "Hashing", "Loading", "Redis", "Settings", "Support", "Telemetry",
            "TileSources", "Timelines",
        ]),
    module(
        "Feeds",
        [
            "Fields", "HTTPClient", "HTTPMessages", "Hashing", "Loading", "Looks", "Settings", "Support", "TileCache",
            "TileSources", "Timelines", "XML",
        ]),
    module("Places", ["CGazetteer", "Features", "Geo", "Loading", "Settings", "Support"], settings: optimised),
    module(
        "Panoramas",
        [
            "CPixelKernels", "Codecs", "Geo", "HTTPClient", "HTTPMessages", "Hashing", "Loading", "Raster", "Settings",
            "Support", "TileCache", "XML",
        ],
        settings: optimised),
    module(
        "MapRenderer",
        [
            "BuiltInSources", "CBuiltInWorld", "CFeatureTypes", "Codecs", "Drawing", "Features", "Feeds", "Fields",
            "Geo", "Ground", "HTTPClient", "HTTPMessages", "Hashing", "Labels", "Loading", "Locales", "Looks",
            "Panoramas", "Places", "Raster", "Scene", "Settings", "Style", "Support", "TileCache", "TileSources",
            "Timelines",
        ]),
    module("MapStore", ["CZlib", "Hashing", "Redis", "SQLite", "Settings", "Support"]),
    module(
        "MapService",
        [
            "CISAL", "CPlayground", "Codecs", "Features", "Geo", "HTTPMessages", "Hashing", "MapRenderer", "MapStore",
            "Raster", "Scene", "Settings", "Support", "Telemetry",
        ]),
    module("FastCGI", ["CFastCGI", "CPosix", "HTTPMessages", "Settings", "Support", "Telemetry"]),
    .executableTarget(
        name: "tilecast",
        dependencies: [
            "Codecs", "FastCGI", "Features", "Feeds", "Fields", "Geo", "Loading", "MapRenderer", "MapService",
            "MapStore", "Redis", "Settings", "Style", "Support", "Telemetry", "TileCache", "TileSources", "Timelines",
        ].map { .target(name: $0) }, swiftSettings: quickSettings),
]

let products: [Product] = [
    .executable(name: "tilecast", targets: ["tilecast"]),
    .library(name: "MapRenderer", targets: ["MapRenderer"]),
]

let testTargets = [
    .target(name: "TestSupport", dependencies: [.target(name: "Support")], path: "Tests/TestSupport"),
    tests("BuiltInSources"),
    tests("Codecs"),
    tests("Drawing"),
    tests("FastCGI"),
    tests("Features"),
    tests("Fields"),
    tests("Geo", ["Features"]),
    tests("HTTPClient"),
    tests("Hashing"),
    tests("Labels"),
    tests("Looks"),
    tests("MapRenderer"),
    tests("MapService"),
    tests("MapStore", ["Redis"]),
    tests("Places"),
    tests("Raster"),
    tests("Settings"),
    tests("Style"),
    tests("Support"),
    tests("Telemetry"),
    tests("TileCache"),
    tests("TileSources", ["Looks"]),
    tests("Timelines"),
    tests("XML"),
    .testTarget(
        name: "PublicAPITests", dependencies: [.target(name: "MapRenderer")], packageAccess: false,
        swiftSettings: [.unsafeFlags(["-Onone"])]),
]

/// It links only with libFuzzer, so it exists only where `make fuzz` asks for it.
let fuzzer: Target = .executableTarget(
    name: "Fuzz", dependencies: [.target(name: "MapService")], path: "Tests/Fuzz", exclude: ["seeds", "words.dict"])
let fuzzTargets = Context.environment["ONLY_TARGET"] == "Fuzz" ? [fuzzer] : []

let allTargets = systemLibraries + modules + testTargets + fuzzTargets

/// A target and all that it imports.
@MainActor func closure(of name: String) -> Set<String> {
    let imports = allTargets.first { $0.name == name }?.dependencies ?? []
    return imports.reduce(into: [name]) { names, dependency in
        if case .targetItem(let name, _) = dependency { names.formUnion(closure(of: name)) }
    }
}

// `ONLY_TARGET=GeoTests,RasterTests swift test` builds those targets alone, which keeps a sanitiser run short.
let selection = Context.environment["ONLY_TARGET"].map { names in
    Set(names.split(separator: ",").flatMap { closure(of: String($0)) })
}

let package = Package(
    name: "Tilecast",
    products: selection == nil ? products : [],
    targets: allTargets.filter { selection?.contains($0.name) ?? true },
    swiftLanguageModes: [.v6]
)
