import Loading
import Support

/// One resource of a `Gathering`. Where no fresh value comes in time, the last good one stands in.
final class ResourceWait<Wanted: Resource>: Wait {
    private(set) lazy var loader = cache.loader(for: item.terms)
    private(set) var deadline: Deadline
    private(set) var isWaiting = true

    private let cache: TileCache
    private let item: ResourceItem<Wanted>
    private let preloadDeadline: Deadline
    private lazy var news = Mailbox<Flight.Event>()
    private var entry: CacheEntry?
    /// Why `entry` is not current.
    private var failure: LoadFailure? = .late
    private var subscription: Subscription?
    private var isAtSource: Bool

    init(_ resource: Wanted, in gathering: Gathering) {
        cache = gathering.cache
        preloadDeadline = gathering.preloadDeadline
        item = ResourceItem(resource, memory: cache.tiers.memory)
        entry = cache.tiers.memory[item.memoryKey]
        isAtSource = !resource.isRemote
        deadline = entry == nil && !resource.isRemote ? gathering.firstReadDeadline : gathering.deadline
        guard let entry else { return }
        let standing = standing(of: entry)
        if standing == .fresh || standing == .inGrace { accept(entry) }
        if standing == .inGrace { loader.refresh(item) }
    }

    var isRemote: Bool { item.terms.isRemote }
    var waitsForSource: Bool { isWaiting && isAtSource }
    var isBeingRead: Bool { !isRemote || !isAtSource }

    func startFlights(wake: @escaping @Sendable () -> Void) {
        let subscription = loader.request(item) { [news] event in
            news.post(event)
            wake()
        }
        self.subscription = subscription
        let flight = subscription.flight
        let now = cache.tiers.clock()
        if flight.isPreload { deadline = preloadDeadline }
        // A slow server costs only the first maps their time, not every map for as long as the fetch lasts.
        let age = flight.isPreload ? flight.timeAwaited(now: now) : now - flight.started
        if isRemote { deadline = Deadline(after: deadline.remaining - age) }
    }

    func takeNews() {
        for event in news.collect(until: Deadline(after: 0)) where isWaiting {
            switch event {
            case .fetching(let copy?) where standing(of: copy) == .inGrace, .landed(.success(let copy)):
                accept(copy)
            case .fetching(let copy):
                isAtSource = true
                entry = copy ?? entry
            case .landed(.failure(let failure)):
                giveUp(because: failure)
            }
        }
    }

    func prepareStandIns() {}

    func stopWaitingForSource() { giveUp(because: .crowded) }

    func finish() -> GatheredResource<Wanted.Value> {
        subscription?.cancel()
        let usable = entry.flatMap { failure != nil && standing(of: $0) == .unusable ? nil : $0 }
        return GatheredResource(
            value: (usable?.content as? ResourceItem<Wanted>.Content)?.value,
            fault: failure?.reason ?? usable?.refreshFailure,
            lifetime: usable?.lifetime(under: item.terms, now: cache.tiers.clock()) ?? 0)
    }

    private func standing(of entry: CacheEntry) -> CacheEntry.Standing {
        entry.standing(under: item.terms, now: cache.tiers.clock())
    }

    private func accept(_ current: CacheEntry) {
        entry = current
        failure = nil
        isWaiting = false
    }

    private func giveUp(because cause: LoadFailure) {
        failure = cause
        isWaiting = false
    }
}
