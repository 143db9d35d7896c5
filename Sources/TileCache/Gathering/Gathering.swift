import Support

/// Gets several needs together: what is not in memory is fetched at the same time, and waited for once.
@usableFromInline
package final class Gathering {
    /// The part of the time after which tiles that are still on their way get stand-ins made ready.
    private static let hedgePoint = 0.6
    /// A request that finds no seat waits only while none of the source's flights is older than this. So a rush on a
    /// healthy source gets whole maps, and a hung source holds no thread beyond its seats.
    private static let remotePatience = 0.5
    /// Reading that takes longer than this is no longer taken for a use of the processor: a disk may hang too.
    private static let longestRead = 0.25

    package let cache: TileCache
    let deadline: Deadline
    let firstReadDeadline: Deadline
    let preloadDeadline: Deadline
    private var waits: [any Wait] = []
    /// As `remotePatience` for a local source, which is slow whenever the processor is busy.
    private lazy var localPatience = max(Self.remotePatience, deadline.remaining / 2)
    private var seats: [ObjectIdentifier: Lease] = [:]

    /// - Parameters:
    ///   - firstReadDeadline: For a local resource that has no earlier value to fall back on.
    ///   - preloadDeadline: For a remote one that has been on its way since the process started.
    package init(
        from cache: TileCache, by deadline: Deadline, firstReadsBy firstReadDeadline: Deadline? = nil,
        preloadsBy preloadDeadline: Deadline? = nil
    ) {
        self.cache = cache
        self.deadline = deadline
        self.firstReadDeadline = firstReadDeadline ?? deadline
        self.preloadDeadline = preloadDeadline ?? deadline
    }

    func add(_ wait: any Wait) { waits.append(wait) }

    /// Blocks until all has come, its deadline has passed or the budget is cancelled.
    /// - Parameter willIdle: Called at most once, when all that is left is to wait for others.
    package func wait(within budget: TimeBudget = .unlimited, willIdle: () -> Void = {}) {
        guard waits.contains(where: \.isWaiting) else { return }
        let waits = waits.filter(\.isWaiting)
        let isBacklogged = waits.contains { $0.loader.longestWait > Self.longestRead }
        var readingEnd: Deadline? = Deadline(after: isBacklogged ? 0 : Self.longestRead)
        var hedge: Deadline? = Deadline(after: deadline.remaining * Self.hedgePoint)
        let doorbell = Mailbox<Void>()
        for wait in waits { wait.startFlights { doorbell.post(()) } }

        while !budget.isCancelled {
            let nextLooks = waits.compactMap(limitWait)
            let open = waits.filter { $0.isWaiting && !$0.deadline.hasPassed }
            guard !open.isEmpty else { break }
            if let end = readingEnd, end.hasPassed || !open.contains(where: \.isBeingRead) {
                readingEnd = nil
                willIdle()
            }
            let alarms = nextLooks + open.map(\.deadline) + [hedge, readingEnd].compactMap(\.self)
            _ = doorbell.collect(until: alarms.reduce(Deadline(after: TimeBudget.longestSleep), min))
            for wait in waits { wait.takeNews() }
            if hedge?.hasPassed == true {
                hedge = nil
                for wait in waits { wait.prepareStandIns() }
            }
        }
        // Tiles may have come while stand-ins were read.
        for wait in waits { wait.takeNews() }
        for seat in seats.values { seat.release() }
    }

    /// Seats a need that waits for its source. Without a seat, this returns when to look again or ends the wait.
    private func limitWait(of wait: any Wait) -> Deadline? {
        guard wait.waitsForSource else { return nil }
        if takeSeat(in: wait.loader.waitingRoom), takeSeat(in: cache.waitingRoom) { return nil }
        let patience = (wait.isRemote ? Self.remotePatience : localPatience) - wait.loader.longestWait
        if patience > 0 { return Deadline(after: patience) }
        wait.stopWaitingForSource()
        return nil
    }

    private func takeSeat(in room: WaitingRoom) -> Bool {
        let id = ObjectIdentifier(room)
        if seats[id] == nil { seats[id] = room.takeSeat() }
        return seats[id] != nil
    }
}

extension TileCache {
    /// Gathers one need by itself.
    package func gather<Wanted: Need>(_ need: Wanted, deadline: Deadline) -> Wanted.Answer {
        let gathering = Gathering(from: self, by: deadline)
        let answer = need.start(in: gathering)
        gathering.wait()
        return answer()
    }
}
