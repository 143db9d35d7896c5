import Foundation
import Loading
import Support
import Telemetry

/// Brings one origin's items into memory, with one flight for each however many requests want it.
///
/// A remote item goes from `lookUp` through the `FetchQueue` to an `UpstreamFetch`, and back here to land.
final class SourceLoader: Sendable {
    /// Fetches that no request waits for are dropped past this many.
    static let backgroundLimit = 256
    /// A local source that has finished no read for `stallTime` seconds gets no more queued than this.
    private static let stalledReadLimit = 4096
    private static let stallTime = 2.0
    /// A process that has been computing an item for longer than this has been stopped.
    private static let longestComputing = 30.0

    let tiers: Tiers
    let coordinator: any Coordinator
    let waitingRoom: WaitingRoom
    let work = ThreadPool(
        name: "load", limit: min(8, max(2, ProcessInfo.processInfo.activeProcessorCount)), isBatch: true)
    let queue = FetchQueue()
    private let flights = Locked<[MemoryKey: Flight]>([:])
    private let lastProgress = Locked(0.0)

    init(tiers: Tiers, coordinator: any Coordinator, waitingLimit: Int) {
        self.tiers = tiers
        self.coordinator = coordinator
        waitingRoom = WaitingRoom(seats: waitingLimit)
    }

    var isBusy: Bool { flights.withLock { !$0.isEmpty } }

    /// Seconds for which the oldest flight has been under way.
    var longestWait: Double {
        let now = tiers.clock()
        return now - (flights.withLock { $0.values.lazy.map(\.started).min() } ?? now)
    }

    private var isStalled: Bool { tiers.clock() > lastProgress.withLock { $0 } + Self.stallTime }

    private func noteProgress() { lastProgress.withLock { $0 = tiers.clock() } }

    /// Joins the item's flight, or starts it.
    @discardableResult
    func request(_ item: any CacheItem, hear: @escaping @Sendable (Flight.Event) -> Void) -> Subscription {
        let listener = Flight.Listener(hear)
        return Subscription(flight: flight(for: item, adding: listener), listener: listener)
    }

    /// Fetches an item that nobody waits for, unless there is too much to do already.
    func refresh(_ item: any CacheItem) {
        if flights.withLock({ $0.count < Self.backgroundLimit }) { _ = flight(for: item, adding: nil) }
    }

    func preload(_ item: any CacheItem) { _ = flight(for: item, adding: nil, isPreload: true) }

    private func flight(for item: any CacheItem, adding listener: Flight.Listener?, isPreload: Bool = false) -> Flight {
        let key = item.memoryKey
        let isRemote = item.terms.isRemote
        return flights.withLock { flights in
            let existing = flights[key]
            let flight = existing ?? Flight(item, started: tiers.clock(), isPreload: isPreload)
            if let listener { flight.add(listener) }
            if flights.isEmpty { noteProgress() }
            // A flight that is left out never lands, which is how it would end in the queue.
            if existing == nil, isRemote || flights.count < Self.stalledReadLimit || !isStalled {
                flights[key] = flight
                work.run { [self] in isRemote ? lookUp(flight) : readLocal(flight) }
            }
            return flight
        }
    }

    /// Lands the flight from one of the tiers if it can, and queues it for the source if not.
    func lookUp(_ flight: Flight) {
        let item = flight.item
        let terms = item.terms
        func isGood(_ entry: CacheEntry) -> Bool {
            // An entry that came during this flight is as new as any can be, even if it has no lifetime.
            let now = tiers.clock()
            let received = entry.freshness.received
            return entry.standing(under: terms, now: now) == .fresh || (received >= flight.started && received <= now)
        }
        var copy = tiers.memory[item.memoryKey]
        if let copy, isGood(copy) { return land(flight, .success(copy)) }
        func isNewer(_ stored: StoredEntry) -> Bool {
            stored.freshness.received > copy?.freshness.received ?? -.infinity
        }

        var stored = tiers.stored(item)
        if let stored, isNewer(stored) {
            copy = tiers.promote(stored, of: item) ?? copy
            if let copy, isGood(copy) {
                Metrics.cacheHits.add(1, "disk")
                return land(flight, .success(copy))
            }
        }

        let key = item.storageKey
        let inRedis = tiers.shared(for: terms)?.read(key)
        if let shared = inRedis?.stored, isNewer(shared), let entry = tiers.promote(shared, of: item) {
            copy = entry
            if entry.mayBeKept(under: terms), tiers.disk(for: terms)?.write(shared, for: key) == true {
                stored = shared
            }
            if isGood(entry) {
                Metrics.cacheHits.add(1, "redis")
                return land(flight, .success(entry))
            }
        }

        if terms.isOffline { return land(flight, .failure(LoadFailure("not in the offline cache"))) }
        flight.announce(.fetching(copy))
        queue.add(
            UpstreamFetch(
                flight, loader: self, copy: copy, seenOnDisk: stored?.freshness.received, seenInRedis: inRedis))
    }

    private func readLocal(_ flight: Flight) {
        let isCostly = flight.item.terms.isCostly
        let isWorthwhile = flight.isAwaited || (!isCostly && flights.withLock { $0.count <= Self.backgroundLimit })
        let claim = isWorthwhile && isCostly ? takeFromDiskOrClaim(flight.item) : nil
        let result = isWorthwhile ? tiers.readLocal(flight.item) : .failure(.abandoned)
        claim?.release()
        land(flight, result)
        noteProgress()
    }

    /// Brings an item into memory if another process has computed it or is doing so, and else claims the work.
    private func takeFromDiskOrClaim(_ item: any CacheItem) -> Lease? {
        guard tiers.disk(for: item.terms) != nil else { return nil }
        let patience = Deadline(after: Self.longestComputing)
        var claim = coordinator.claim(item.storageKey.item)
        while claim == nil, !patience.hasPassed {
            Thread.sleep(forTimeInterval: 0.005)
            claim = coordinator.claim(item.storageKey.item)
        }
        if let stored = tiers.stored(item) { _ = tiers.promote(stored, of: item) }
        return claim
    }

    func land(_ flight: Flight, _ result: Result<CacheEntry, LoadFailure>) {
        let key = flight.item.memoryKey
        if case .failure(let failure) = result, flight.item.terms.isRemote, let copy = tiers.memory[key] {
            let noted = CacheEntry(content: copy.content, freshness: copy.freshness, refreshFailure: failure.reason)
            tiers.memory.store(noted, for: key)
        }
        flights.withLock { $0[key] = nil }
        flight.announce(.landed(result))
    }
}
