import Codecs
import Foundation
import Support

/// What a path asks for.
enum Route: Equatable {
    case map(ImageFormat)
    case description
    case look(ImageFormat)
    case lookDescription
    case tile(TilePath)
    case tileJSON(TileSetPath)
    case view(String, ImageFormat)
    case google
    case streetView
    case streetViewMetadata
    /// Another service's static map: the style's id, and the segments from the overlays or the view on.
    case mapbox(style: String, [String])
    case tileServer(style: String, [String])
    case mapboxClassic(style: String, [String])
    case mapTiler(style: String, [String])
    /// With the parameters that its path stands for.
    case ogc(OGCService, [String: String])
    case layers
    case places
    case legend(String)
    case store
    case stored(id: String, ImageFormat)
    case sign
    case playground
    case openAPI
    case health
    case readiness
    case metrics

    private static let fixed: [String: Route] = [
        "": .playground, "map.json": .description, "layers.json": .layers, "maps": .store, "openapi.json": .openAPI,
        "sign": .sign, "healthz": .health, "readyz": .readiness, "metrics": .metrics, "maps/api/staticmap": .google,
        "wms": .ogc(.wms, [:]), "places.json": .places, "look.json": .lookDescription,
        "maps/api/streetview": .streetView, "maps/api/streetview/metadata": .streetViewMetadata,
    ]

    init(segments: [String]) throws(Problem) {
        let path = segments.joined(separator: "/")
        let words = segments.map { $0.lowercased() }
        let (stem, format) = Self.split(segments.last ?? "")
        if let route = try Self.ofOtherService(segments) ?? Self.fixed[path.lowercased()] {
            self = route
            return
        }
        switch (words.first, segments.count, format) {
        case (_, 1, let format?) where stem.lowercased() == "map": self = .map(format)
        case (_, 1, let format?) where stem.lowercased() == "look": self = .look(format)
        case ("v", 2, let format?): self = .view(stem, format)
        case ("m", 2, let format?): self = .stored(id: stem, format)
        case ("legend", 2, .png): self = .legend(stem)
        case ("tiles", 4, _?): self = .tile(try TilePath(in: .own, at: segments[1...]))
        default:
            let known = [
                "/map.png", "/map.jpg", "/map.webp", "/map.gif", "/map.json", "/layers.json", "/openapi.json",
                "/healthz", "/readyz", "/wms", "/wmts", "/places.json", "/look.jpg", "/look.json",
            ]
            let advice = Spelling.advice(for: "/" + path, among: known)
            throw Problem(status: 404, "There is nothing at \(Spelling.quoted("/" + path)). \(advice)")
        }
    }

    var methods: [String] {
        switch self {
        case .map, .description, .look, .lookDescription, .tileServer: ["GET", "HEAD", "POST"]
        case .store, .sign: ["POST"]
        case .stored: ["GET", "HEAD", "DELETE"]
        default: ["GET", "HEAD"]
        }
    }

    /// Whether anyone may GET it, even where signatures are required.
    var isOpen: Bool {
        switch self {
        case .view, .stored, .playground, .openAPI, .health, .readiness, .metrics: true
        default: false
        }
    }

    /// Whether the path says what the image shows, and the query has next to no effect.
    var namesItsImage: Bool {
        switch self {
        case .view, .stored: true
        default: false
        }
    }

    /// The path that a signature covers, where one serves many.
    var sharedPath: String? {
        switch self {
        case .tile(let tile): tile.set.path
        case .tileJSON(let set): set.path
        case .ogc(let service, _): "/" + service.rawValue
        default: nil
        }
    }

    /// Whether Google's `signature` counts on it.
    var isGoogles: Bool {
        switch self {
        case .google, .streetView, .streetViewMetadata: true
        default: false
        }
    }

    var isProbe: Bool { self == .health || self == .readiness || self == .metrics }

    /// The label under which its requests are counted.
    var name: String {
        switch self {
        case .map: "map"
        case .description: "description"
        case .tile: "tile"
        case .tileJSON: "tilejson"
        case .view: "view"
        case .look, .lookDescription, .streetView, .streetViewMetadata: "look"
        case .google: "google"
        case .mapbox, .mapboxClassic: "mapbox"
        case .mapTiler: "maptiler"
        case .ogc(let service, _): service.rawValue
        case .tileServer: "tileserver"
        case .layers: "layers"
        case .places: "places"
        case .legend: "legend"
        case .store: "store"
        case .stored: "stored"
        case .sign: "sign"
        case .playground: "playground"
        case .openAPI: "openapi"
        case .health, .readiness, .metrics: "probe"
        }
    }

    /// The format of the picture that stands for an error; nil where the route gives no image.
    var imageFormat: ImageFormat? {
        switch self {
        case .map(let format), .look(let format), .view(_, let format), .stored(_, let format): format
        case .tile(let tile): tile.file.format
        case .streetView: .jpeg
        case .google, .mapbox, .mapboxClassic, .mapTiler, .tileServer, .legend: .png
        default: nil
        }
    }

    /// A file name's stem, and the image format that its extension names.
    static func split(_ name: String) -> (stem: String, format: ImageFormat?) {
        guard let dot = name.lastIndex(of: ".") else { return (name, nil) }
        return (String(name[..<dot]), ImageFormat(fileExtension: name[dot...].dropFirst().lowercased()))
    }
}
