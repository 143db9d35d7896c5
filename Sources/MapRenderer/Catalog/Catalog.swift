import BuiltInSources
import Feeds
import Fields
import Looks
import Scene
import Settings
import Style
import Support
import TileSources

/// The sources and maps that a scene can name: the built-in ones, and the configuration's on top.
package struct Catalog: Sendable {
    /// A basemap, with place names apart so that weather can lie between the two.
    package struct Map: Sendable {
        /// Nil where the style has all the sources.
        @Boxed package var base: SourceDefinition?
        @Boxed package var labels: SourceDefinition?
        /// Set where either of them may have vector tiles.
        package var style: StyleChoice?
        /// A MapLibre style, which counts over `style`.
        package var document: StyleDocument?

        var sources: [SourceDefinition] { [base, labels].compactMap(\.self) }
    }

    package private(set) var sources: [String: SourceDefinition] = [:]
    package private(set) var maps: [String: Map] = [:]
    /// By the names of their sources.
    package private(set) var feeds: [String: Feed] = [:]
    package private(set) var defaultBase = Scene.Base.named("standard")
    private var styles: [String: StyleChoice] = [:]
    private var documents: [String: StyleDocument] = [:]
    private var looks: [String: Look] = [:]

    init() {
        for source in BuiltInSources.all() { add(source) }
        looks = BuiltInSources.looks
        let world = SourceDefinition.builtInWorld
        add(world)
        maps["standard"] = Map(base: world, style: .builtIn(.light))
        maps["dark"] = Map(base: world, style: .builtIn(.dark))
        maps["hybrid"] = sources["imagery"].map { Map(base: $0, labels: world, style: .builtIn(.hybrid)) }
        maps["terrain"] = sources["relief"].map { Map(base: $0, labels: world, style: .builtIn(.terrain)) }
    }

    init(_ root: Section, limits: Limits) throws {
        self.init()
        let sourceSettings = try root["sources"]?.entries() ?? []
        for (name, setting) in sourceSettings {
            try Self.check(name: name, of: setting)
            try addSource(named: name, setting: setting, limits: limits)
        }
        for (name, setting) in try root["maps"]?.entries() ?? [] {
            try Self.check(name: name, of: setting)
            maps[name] = try map(named: name, setting: setting, limits: limits)
        }
        for (name, setting) in sourceSettings where needsKnownSchema(name) && !setting.isAlreadyChecked {
            try sources[name]?.checkSchema(at: setting, limits: limits)
        }
        if let setting = root["default_base"] {
            defaultBase = try base(namedBy: setting)
        }
    }

    mutating func add(_ source: SourceDefinition) {
        sources[source.name] = source
        maps[source.name] = nil
        // A map that has a source of this name takes the new one, if its style and its other source still suit.
        func replacing(_ old: SourceDefinition) -> SourceDefinition {
            old.name == source.name && old.content == source.content ? source : old
        }
        maps = maps.mapValues {
            Map(base: $0.base.map(replacing), labels: $0.labels.map(replacing), style: $0.style, document: $0.document)
        }
        looks[source.name] = nil
        feeds[source.name] = nil
        documents[source.name] = nil
    }

    /// One map for each MapLibre style that the configuration names, on a source or on a map.
    var styledMaps: [Map] {
        let ofSources = documents.keys.sorted().compactMap { sources[$0] }.map { map(of: $0) }
        var seen: Set<String> = []
        return (ofSources + maps.keys.sorted().compactMap { maps[$0] }).filter { map in
            map.document.map { seen.insert($0.key).inserted } ?? false
        }
    }

    /// The map with a MapLibre style that a command's `MAP` or `MAP.SOURCE` names, unless a source has that name.
    func styledMap(owning name: String) -> Map? {
        guard sources[name] == nil else { return nil }
        let owners = maps.filter { $0.value.document != nil && ($0.key == name || name.hasPrefix($0.key + ".")) }
        return owners.max { $0.key.count < $1.key.count }?.value
    }

    /// How the configuration has a source drawn.
    package func look(of source: SourceDefinition) -> Look { looks[source.name] ?? Look() }

    package func source(named name: String, parameter: String) throws(RenderError) -> SourceDefinition {
        if let source = Self.find(name, in: sources) { return source }
        let guides = parameter == "overlay" ? GuideLayer.Kind.allCases.map(\.rawValue) : []
        let advice = Spelling.advice(for: name, among: sources.keys.sorted() + guides)
        throw .invalid(parameter, "No source is named \(Spelling.quoted(name)). \(advice)")
    }

    /// The grid that says what precipitation falls as.
    func typeSource(named name: String) throws(RenderError) -> SourceDefinition {
        let types = try source(named: name, parameter: "overlay")
        guard types.abilities.fields != nil else {
            throw .invalid("overlay", "type needs a grid, but \(Spelling.quoted(name)) has pictures.")
        }
        return types
    }

    /// The built-in overlay of that name, unless a source has taken it.
    func guide(named name: String) -> GuideLayer.Kind? {
        Self.find(name, in: sources) == nil ? Spelling.match(name) : nil
    }

    /// The layers of a base; nil for a transparent one.
    package func map(for base: Scene.Base) throws(RenderError) -> Map? {
        guard case .named(let name) = base == .standard ? defaultBase : base else { return nil }
        if let map = Self.find(name, in: maps) ?? Self.find(name, in: sources).map({ map(of: $0) }) { return map }
        let advice = Spelling.advice(for: name, among: Set(maps.keys).union(sources.keys).sorted() + ["none"])
        throw .invalid("base", "No map or source is named \(Spelling.quoted(name)). \(advice)")
    }

    /// The base that a key of the configuration names, which must exist.
    package func base(namedBy setting: Setting) throws -> Scene.Base {
        let named = Scene.Base(name: try setting.string())
        do { _ = try map(for: named) } catch { throw setting.error(error.description) }
        return named
    }

    private mutating func addSource(named name: String, setting: Setting, limits: Limits) throws {
        var look = Look()
        var style: Setting?
        var feed: Feed?
        let source = try setting.unlessGone { setting -> SourceDefinition in
            var layers: [String]?
            var made = try SourceDefinition(name: name, setting: setting, maxTileBytes: limits.tileBytes) {
                source, keys in
                look = try Look(keys, of: source)
                feed = try Feed(keys, of: source, look: look)
                guard source.mayHaveFeatures else { return }
                style = keys["style"]
                layers = try source.findVectorLayers(keys, limits: limits)
            }
            made.vectorLayers = layers ?? made.vectorLayers
            feed?.describe(&made)
            return made
        }
        guard let source else { return add(UnavailableSource.definition(name: name)) }
        add(source)
        looks[name] = look
        feeds[name] = feed
        documents[name] = try style.flatMap { try StyleDocument(of: source, style: $0, limits: limits) }
        if documents[name] == nil { styles[name] = try style?.unlessGone { try StyleChoice($0) } }
    }

    /// The map that a source makes, in its own style.
    func map(of base: SourceDefinition, labels: SourceDefinition? = nil) -> Map {
        guard base.mayHaveFeatures || labels?.mayHaveFeatures == true else { return Map(base: base, labels: labels) }
        let vector = if let labels, labels.mayHaveFeatures, base.content != .features { labels } else { base }
        return Map(
            base: base, labels: labels, style: styles[vector.name] ?? .builtIn(.light),
            document: documents[vector.name])
    }

    /// A MapLibre style takes tiles of any schema, and the other styles do not.
    private func needsKnownSchema(_ source: String) -> Bool {
        let users = maps.values.filter { $0.sources.contains { $0.name == source } }
        if styles[source] != nil || users.contains(where: { $0.document == nil }) { return true }
        return documents[source] == nil && users.isEmpty
    }

    /// The entry of exactly that name, or else the only one that differs just in case, dashes and underscores.
    static func find<Entry>(_ name: String, in entries: [String: Entry]) -> Entry? {
        if let entry = entries[name] { return entry }
        let wanted = Spelling.folded(name)
        let matches = entries.keys.filter { Spelling.folded($0) == wanted }
        return matches.count == 1 ? entries[matches[0]] : nil
    }

    /// Names travel in URLs, paths and headers.
    static func isNameCharacter(_ character: Character) -> Bool {
        character.isLetter || character.isNumber || "-_.".contains(character)
    }

    static func check(name: String, of setting: Setting) throws(SettingError) {
        guard !name.isEmpty, name.allSatisfy(isNameCharacter) else {
            throw setting.error("a name may hold only letters, digits, '-', '_' and '.'.")
        }
        guard Scene.Base(name: name) != .transparent else { throw setting.error("'none' means no base; rename it.") }
    }
}

extension Scene.Base {
    package init(name: String) {
        self = name.lowercased() == "none" ? .transparent : .named(name)
    }
}
