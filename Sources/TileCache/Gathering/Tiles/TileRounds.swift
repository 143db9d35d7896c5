import Support

/// Takes one demand through its steps, while the other needs of its `Gathering` go on.
final class TileRounds: Wait {
    private let cache: TileCache
    private let terms: CacheTerms
    let deadline: Deadline
    private var step: TileStep
    private var wake: (@Sendable () -> Void)?
    private(set) lazy var loader = cache.loader(for: terms)

    init(from step: TileStep, terms: CacheTerms, in gathering: Gathering) {
        cache = gathering.cache
        deadline = gathering.deadline
        self.terms = terms
        self.step = step
        advance()
    }

    private var current: TileWait? { if case .gather(let wait, _) = step { wait } else { nil } }

    var isRemote: Bool { terms.isRemote }
    var isWaiting: Bool { current?.isWaiting ?? false }
    var waitsForSource: Bool { current?.waitsForSource ?? false }
    var isBeingRead: Bool { current?.isBeingRead ?? false }

    func startFlights(wake: @escaping @Sendable () -> Void) {
        self.wake = wake
        current?.startFlights(wake: wake)
    }

    func takeNews() {
        current?.takeNews()
        advance()
    }

    func prepareStandIns() { current?.prepareStandIns() }
    func stopWaitingForSource() { current?.stopWaitingForSource() }

    /// The steps that are left get only what is at hand.
    func finish() -> GatheredEntries {
        while true {
            switch step {
            case .gather(let wait, let sequel): step = sequel(wait.finish())
            case .done(let answer): return answer
            }
        }
    }

    private func advance() {
        while case .gather(let wait, let sequel) = step, !wait.isWaiting {
            step = sequel(wait.finish())
            if let wake { current?.startFlights(wake: wake) }
        }
    }
}
