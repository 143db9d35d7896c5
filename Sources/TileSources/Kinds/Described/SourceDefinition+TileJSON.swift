import Geo
import HTTPClient
import Loading

extension SourceDefinition {
    /// Where tiles end if nothing says, as in MapLibre.
    private static let usualLastLevel = 22

    /// Takes its tiles from the template, which is relative to the document that holds it.
    mutating func take(templateOf facts: TileJSON, namedBy document: Link, server: TileServer) throws(LoadFailure) {
        let link = try document.following(facts.template ?? "")
        // A folder's name may hold braces.
        let folder = !link.isRemote && link.text.hasPrefix(document.folder) ? document.folder : ""
        var template: TileTemplate
        do { template = try TileTemplate(String(link.text.dropFirst(folder.count))) } catch {
            throw LoadFailure(unquoting: "the address of its tiles cannot be used: \(error.reason.dropLast())")
        }
        guard !template.has(.time) else { throw LoadFailure("the address of its tiles has {time}") }
        if case .text(let start) = template.parts[0] { template.parts[0] = .text(folder + start) }
        template.scheme = facts.isTMS == true ? .tms : .xyz
        content = facts.format ?? TileFormat(endingOf: link.path)
        if !template.has(.r), !template.has(.scale) { maxScale = 1 }
        guard link.isRemote else {
            source = FileTileSource(template: template, maxBytes: server.maxTileBytes, format: content)
            return
        }
        template = template.mappingText(URLText.tidied)
        guard template.isWebAddress else { throw LoadFailure("the address of its tiles is not a valid URL") }
        source = HTTPTileSource(template: template, server: server.asking(link.upstream, for: content))
        policy.account = link.policy.account
    }

    /// Takes what the configuration has left open.
    /// - Parameter limits: Its zooms hold even where a survey finds others.
    mutating func take(extentOf facts: TileJSON, within limits: TileJSON) {
        let deepest = limits.maxZoom ?? TileAddress.zoomRange.upperBound
        levelLimits = min(limits.minZoom ?? 0, deepest)...deepest
        let last = facts.maxZoom ?? Self.usualLastLevel
        zoomRange = min(facts.minZoom ?? 0, last)...last
        isLastLevelAssumed = facts.maxZoom == nil || abilities.survey != nil
        // An extract's vector tiles are whole, so only a server is spared those outside.
        if content != .features || source is HTTPTileSource { bounds = bounds ?? facts.bounds?.unlessWorld }
        if let side = facts.tileSize, Self.tileSizes.contains(side), content == .picture { tileSize = side }
        if content == .picture { elevation = elevation ?? facts.elevation }
        let credit = attribution ?? facts.attribution.map(TileJSON.credit(inHTML:))
        attribution = credit?.isEmpty == false ? credit : nil
        if vectorLayers.isEmpty { vectorLayers = facts.vectorLayers }
    }
}

extension TileFormat {
    init(endingOf path: String) {
        let path = path.lowercased()
        self = path.hasSuffix(".mvt") || path.hasSuffix(".pbf") ? .features : .picture
    }
}

extension TileTemplate {
    var isWebAddress: Bool { WebAddress(expanded(for: TileAddress(z: 1, x: 0, y: 0), density: 1, time: "0")) != nil }
}
