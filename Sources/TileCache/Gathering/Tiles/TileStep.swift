/// What comes next for a demand whose tiles depend on what others turn out to be.
enum TileStep {
    typealias Sequel = (GatheredEntries) -> TileStep

    case gather(TileWait, then: Sequel)
    case done(GatheredEntries)

    /// The same steps, with another answer made from the last one's.
    func map(_ transform: @escaping (GatheredEntries) -> GatheredEntries) -> TileStep {
        switch self {
        case .gather(let wait, let sequel): .gather(wait) { sequel($0).map(transform) }
        case .done(let answer): .done(transform(answer))
        }
    }
}
