import Scene
import Support
import TileCache

/// What the stages of one map share: the settings, the cache, and the time that is left.
package struct RenderContext {
    /// Sources get at most this share of the time, so that a hung one degrades the map and does not fail it.
    private static let sourcesShare = 0.8
    /// A geocoder, and then a router, each get at most this share of the time that is left.
    private static let lookupShare = 0.25

    @Boxed private(set) var settings: RendererSettings
    let cache: TileCache
    let turn: Turn
    /// Whether the report is to give the values of the map's fields.
    var measures = false
    /// Seconds that a map has in all.
    let timeout: Double
    /// Seconds for which the map waits for all its sources.
    private let patience: Double
    private var sourcesDue: Deadline
    /// Feeds, icons and lists of frames decide what the map is, and get the first half.
    private let resourcesDue: Deadline

    package init(settings: Boxed<RendererSettings>, cache: TileCache, turn: Turn, timeout: Double = .infinity) {
        _settings = settings
        self.cache = cache
        self.turn = turn
        self.timeout = timeout
        patience = min(settings.wrappedValue.deadline, Self.sourcesShare * turn.budget.deadline.remaining)
        sourcesDue = Deadline(after: patience)
        resourcesDue = Deadline(after: patience / 2)
    }

    var limits: Limits { settings.limits }

    /// Starts the sources' time afresh, out of what is left.
    mutating func renewPatience() {
        var renewed = RenderContext(settings: $settings, cache: cache, turn: turn, timeout: timeout)
        renewed.measures = measures
        self = renewed
    }

    /// Asks a geocoder or a router, in a time of its own.
    func lookUp<Wanted: Need>(_ need: Wanted) throws(Interruption) -> Wanted.Answer {
        let seconds = min(
            settings.resourcePatience ?? settings.deadline, Self.lookupShare * turn.budget.deadline.remaining)
        return try waiting(for: need, in: Gathering(from: cache, by: Deadline(after: seconds)))
    }

    private var latestForSources: Deadline { Deadline(after: Self.sourcesShare * turn.budget.deadline.remaining) }

    func makeResourceGathering() -> Gathering {
        guard let seconds = settings.resourcePatience else {
            return Gathering(from: cache, by: resourcesDue, firstReadsBy: latestForSources, preloadsBy: sourcesDue)
        }
        return Gathering(
            from: cache, by: min(latestForSources, Deadline(after: seconds)), firstReadsBy: latestForSources)
    }

    /// For what other resources name, such as a style's sprite. Those may have used up their time.
    func makeLaterResourceGathering() -> Gathering {
        guard settings.resourcePatience == nil else { return makeResourceGathering() }
        let due = min(latestForSources, max(resourcesDue, Deadline(after: patience / 5)))
        return Gathering(from: cache, by: due, firstReadsBy: latestForSources, preloadsBy: due)
    }

    /// Surveys come after the other resources, which may have used up their time.
    /// - Parameter waitsForFiles: Whether a map is worth nothing without what this machine reads for it.
    func makeSurveyGathering(waitsForFiles: Bool = false) -> Gathering {
        let due = min(latestForSources, max(resourcesDue, Deadline(after: patience / 10)))
        return Gathering(from: cache, by: due, firstReadsBy: waitsForFiles ? latestForSources : nil)
    }

    /// A map that has used up its patience on the way here still gives its tiles a moment.
    func makeTileGathering() -> Gathering {
        let due = min(latestForSources, max(sourcesDue, Deadline(after: patience / 5)))
        return Gathering(from: cache, by: due, firstReadsBy: latestForSources)
    }

    /// The map keeps its core while this machine reads for it, and gives it up while it waits for others.
    func wait(for gathering: Gathering) throws(Interruption) {
        gathering.wait(within: turn.budget, willIdle: turn.stepAside)
        try turn.resume()
    }

    /// The same for a gathering that has only one need.
    func waiting<Wanted: Need>(for need: Wanted, in gathering: Gathering) throws(Interruption) -> Wanted.Answer {
        let answer = need.start(in: gathering)
        try wait(for: gathering)
        return answer()
    }

    /// Waits for a core in the lane that suits the plan, and for its memory.
    mutating func makeRoom(for plan: MapPlan, encoding: Encoding?, in memory: MemoryBudget) throws -> MemoryBudget
        .Reservation?
    {
        // Time in the queue for a core is not the sources' fault.
        let patienceLeft = settings.resourcePatience == nil ? sourcesDue.remaining : patience
        try turn.expect(seconds: plan.estimatedSeconds(as: encoding))
        sourcesDue = Deadline(after: patienceLeft)
        let bytes = plan.workingBytes + plan.pixelCount * (encoding?.bytesPerPixel ?? 0)
        let reservation = try memory.reserve(bytes, needing: plan.framed.resolved.remoteSources, turn: turn)
        try turn.resume()
        return reservation
    }
}
