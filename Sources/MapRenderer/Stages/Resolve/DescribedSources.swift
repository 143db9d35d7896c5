import TileCache
import TileSources

/// The configuration's sources that have TileJSON, as it now describes them.
struct DescribedSources {
    struct Descriptions: Need {
        private var descriptions: [SourceDescription] = []

        init(of sources: [SourceDefinition]) {
            for description in sources.compactMap(SourceDescription.init)
            where !descriptions.contains(where: { $0.name == description.name }) {
                descriptions.append(description)
            }
        }

        func start(in gathering: Gathering) -> () -> DescribedSources {
            let readings = descriptions.start(in: gathering)
            return {
                var sources = DescribedSources()
                for (description, reading) in zip(descriptions, readings()) {
                    sources.found[description.name] = description.definition(from: reading, noting: &sources.lacks)
                }
                return sources
            }
        }
    }

    private(set) var lacks = Lacks()
    private var found: [String: SourceDefinition] = [:]

    /// The source as it can be drawn; nil if it lacks its TileJSON.
    subscript(source: SourceDefinition) -> SourceDefinition? {
        source.abilities.described == nil ? source : found[source.name]
    }
}
