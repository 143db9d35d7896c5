import Geo
import Loading
import Support
import Telemetry

/// One demand of a `Gathering`: which tiles are in hand, which are on their way, and what takes the place of the rest.
final class TileWait: Wait {
    /// A tile that is not in hand.
    private struct Gap {
        var expiredCopy: CacheEntry?
        var reason = LoadFailure.late.reason
        var hasFailed = false
    }

    private let cache: TileCache
    private let set: TileSet
    private let pin: EditionPin?
    let deadline: Deadline
    private var answer = GatheredEntries(lifetime: .infinity)
    /// How often each cause degraded a tile.
    private var reasons: [String: Int] = [:]
    private var gaps: [TileAddress: Gap] = [:]
    /// The gaps in the demand's order, which is the order of fetching.
    private var absentFromMemory: [TileAddress] = []
    private lazy var news = Mailbox<(address: TileAddress, event: Flight.Event)>()
    private var wake: (@Sendable () -> Void)?
    private var flights: [TileAddress: Subscription] = [:]
    /// Flights that no tier could serve.
    private var atSource: Set<TileAddress> = []
    /// The gaps that each fetched parent is to fill.
    private var parents: [TileAddress: Set<TileAddress>] = [:]
    private var mayFetchParents = true
    private lazy var standIns = StandInFinder(set: set, tiers: cache.tiers, deadline: deadline, pin: pin)
    private(set) lazy var loader = cache.loader(for: set.terms)

    init(_ addresses: [TileAddress], of set: TileSet, cache: TileCache, deadline: Deadline, pin: EditionPin? = nil) {
        self.cache = cache
        self.deadline = deadline
        self.pin = pin
        self.set = set
        answer.tiles.reserveCapacity(addresses.count)
        let now = cache.tiers.clock()
        let memory = cache.tiers.memory
        for address in addresses {
            let copy = memory[set[address].memoryKey]
            let standing = copy?.standing(under: set.terms, now: now)
            if let copy, standing == .fresh || standing == .inGrace, admits(copy) {
                accept(copy, at: address, now: now)
                if standing == .inGrace { loader.refresh(set[address]) }
            } else {
                gaps[address] = Gap(expiredCopy: copy)
                absentFromMemory.append(address)
            }
        }
        Metrics.cacheHits.add(answer.tiles.count, "memory")
    }

    var isWaiting: Bool { wake == nil ? !gaps.isEmpty : !flights.isEmpty }
    var isRemote: Bool { self.set.terms.isRemote }
    var waitsForSource: Bool { !atSource.isEmpty }

    var isBeingRead: Bool { !isRemote || flights.count > atSource.count }

    func startFlights(wake: @escaping @Sendable () -> Void) {
        self.wake = isRemote ? wake : Self.calling(wake, after: absentFromMemory.count)
        for address in absentFromMemory { joinFlight(to: address) }
        if !isRemote { atSource = Set(absentFromMemory) }
    }

    /// A local tile only lands, and nothing can be done until all have.
    private static func calling(_ wake: @escaping @Sendable () -> Void, after count: Int) -> @Sendable () -> Void {
        let left = Locked(count)
        return {
            let isLast = left.withLock { left in
                left -= 1
                return left <= 0
            }
            if isLast { wake() }
        }
    }

    func takeNews() {
        for (address, event) in news.collect(until: Deadline(after: 0)) { handle(event, at: address) }
    }

    private func handle(_ event: Flight.Event, at address: TileAddress) {
        guard flights[address] != nil else { return }
        let now = cache.tiers.clock()
        switch event {
        case .fetching(let copy?) where copy.standing(under: set.terms, now: now) == .inGrace,
            .landed(.success(let copy)):
            guard admits(copy) else { return handle(.landed(.failure(.otherEdition)), at: address) }
            leaveFlight(to: address)
            if parents[address] != nil { standIns.offer(copy, at: address) }
            guard gaps.removeValue(forKey: address) != nil else { return }
            accept(copy, at: address, now: now)
            dropParentIfUnneeded(of: address)
        case .fetching(let copy):
            atSource.insert(address)
            if let copy { gaps[address]?.expiredCopy = copy }
        case .landed(.failure(let failure)):
            leaveFlight(to: address)
            gaps[address]?.reason = failure.reason
            gaps[address]?.hasFailed = true
            prepareStandIn(for: address)
        }
    }

    func prepareStandIns() {
        for address in atSource { prepareStandIn(for: address) }
    }

    func stopWaitingForSource() {
        mayFetchParents = false
        for address in atSource {
            leaveFlight(to: address)
            if gaps[address]?.hasFailed == false { gaps[address]?.reason = LoadFailure.crowded.reason }
        }
    }

    func finish() -> GatheredEntries {
        for address in Array(flights.keys) { leaveFlight(to: address) }
        for (address, gap) in gaps {
            reasons[gap.reason, default: 0] += 1
            fill(gap, at: address)
        }
        answer.reason = reasons.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
        if answer.standInCount > 0 { Metrics.standIns.add(answer.standInCount, set.definition.name) }
        if answer.lifetime == .infinity { answer.lifetime = CacheEntry.fixedLifetime(under: set.terms) }
        return answer
    }

    private func fill(_ gap: Gap, at address: TileAddress) {
        if let copy = usableCopy(in: gap) {
            place(copy, at: address, now: cache.tiers.clock())
            answer.staleCount += 1
        } else if let standIn = standIns.standIn(for: address, hasFailed: gap.hasFailed) {
            answer.tiles[address] = standIn.tile
            answer.lifetime = min(answer.lifetime, standIn.lifetime)
            answer.standInCount += 1
        } else {
            answer.tiles[address] = .missing
            answer.missingCount += 1
        }
    }

    private func accept(_ tile: CacheEntry, at address: TileAddress, now: Double) {
        place(tile, at: address, now: now)
        guard let reason = tile.refreshFailure else { return }
        reasons[reason, default: 0] += 1
        answer.staleCount += 1
    }

    private func place(_ tile: CacheEntry, at address: TileAddress, now: Double) {
        answer.tiles[address] = tile.content == nil ? .empty : .exact(tile)
        if let time = tile.freshness.substituteTime { answer.substitutes[time, default: 0] += 1 }
        answer.lifetime = min(answer.lifetime, tile.lifetime(under: set.terms, now: now))
    }

    private func usableCopy(in gap: Gap) -> CacheEntry? {
        guard let copy = gap.expiredCopy, copy.standing(under: set.terms, now: cache.tiers.clock()) != .unusable else {
            return nil
        }
        return admits(copy) ? copy : nil
    }

    private func admits(_ tile: CacheEntry) -> Bool { pin?.admits(tile) ?? true }

    /// Reads a stand-in from disk while there is time. Where there is none, an opaque source is asked for the parent.
    private func prepareStandIn(for address: TileAddress) {
        guard set.terms.isRemote, !deadline.hasPassed, let gap = gaps[address], usableCopy(in: gap) == nil,
            standIns.standIn(for: address, hasFailed: gap.hasFailed) == nil,
            mayFetchParents, set.definition.isOpaque, set.terms.policy.standInLevels > 0,
            let parent = address.parent, set.covers(parent)
        else { return }
        if parents[parent] == nil, flights[parent] == nil {
            joinFlight(to: parent)
        }
        parents[parent, default: []].insert(address)
    }

    private func dropParentIfUnneeded(of address: TileAddress) {
        guard let parent = address.parent, parents[parent]?.remove(address) != nil else { return }
        if parents[parent] == [], gaps[parent] == nil {
            parents[parent] = nil
            leaveFlight(to: parent)
        }
    }

    private func joinFlight(to address: TileAddress) {
        flights[address] = loader.request(set[address]) { [news, wake] event in
            news.post((address, event))
            wake?()
        }
    }

    private func leaveFlight(to address: TileAddress) {
        flights.removeValue(forKey: address)?.cancel()
        atSource.remove(address)
    }
}

extension LoadFailure {
    fileprivate static let otherEdition = LoadFailure("the archive was replaced")
}
