import HTTPMessages
import Loading
import TileCache
import TileSources

/// The TileJSON of a source, as the cache loads and refreshes it.
struct SourceDescription: Resource {
    let configured: SourceDefinition
    let key = ""
    let isPinned = false
    private let source: DescribedSource

    /// Nil for a source that needs none.
    init?(of definition: SourceDefinition) {
        guard let source = definition.abilities.described else { return nil }
        configured = definition
        self.source = source
    }

    var name: String { configured.name }
    var fingerprint: String { "description of \(source.fingerprint)" }
    var isRemote: Bool { source.isRemote }
    var policy: SourcePolicy { configured.policy.forDescriptions }
    /// What a warning calls it.
    var part: String { "its \(source.descriptionName)" }

    func byteCount(of description: TileJSON) -> Int {
        description.vectorLayers.reduce(description.attribution?.utf8.count ?? 0) { $0 + 16 + $1.utf8.count }
    }

    func load(conditions: Headers, completion: @escaping @Sendable (Result<LoadReply, LoadFailure>) -> Void) {
        source.loadDescription(conditions: conditions, completion: completion)
    }

    func decode(_ bytes: [UInt8]) throws(LoadFailure) -> TileJSON { try source.description(in: bytes) }

    /// The source as it can be drawn; nil where it cannot be, and `lacks` then says why.
    func definition(from reading: GatheredResource<TileJSON>, noting lacks: inout Lacks) -> SourceDefinition? {
        guard let description = lacks.value(of: reading, .data, part: part, of: self) else { return nil }
        do { return try source.definition(of: configured, describedBy: description) } catch {
            lacks.add(.data, owner: name, "\(part) cannot be used (\(error.reason))", isRemote: isRemote)
            return nil
        }
    }
}
