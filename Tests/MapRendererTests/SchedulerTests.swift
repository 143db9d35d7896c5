import Foundation
import MapRenderer
import Support
import TestSupport
import Testing

struct SchedulerTests {
    /// A turn that is held on another thread until it is let go.
    private final class Holder: Sendable {
        private let release = DispatchSemaphore(value: 0)
        private let outcome = Mailbox<Interruption?>()
        private let running = Locked(false)

        init(
            in scheduler: Scheduler, estimate: Double = 0, within budget: TimeBudget = .unlimited,
            onStart: @escaping @Sendable () -> Void = {}
        ) {
            Thread.detachNewThread { [self] in
                do {
                    try scheduler.withTurn(estimate: estimate, within: budget) { _ in
                        onStart()
                        running.withLock { $0 = true }
                        release.wait()
                    }
                    outcome.post(nil)
                } catch {
                    outcome.post(error as? Interruption)
                }
            }
        }

        var isRunning: Bool { running.withLock { $0 } }

        /// Why it never ran, if it did not.
        @discardableResult
        func finish() -> Interruption? {
            release.signal()
            return outcome.collect(until: Deadline(after: 60)).first ?? .timedOut
        }
    }

    private func budget(_ seconds: Double) -> TimeBudget { TimeBudget(until: Deadline(after: seconds)) }

    @Test func theEarliestDeadlineGetsTheNextCore() {
        let scheduler = Scheduler(cores: 1, costlyCores: 1)
        let first = Holder(in: scheduler)
        #expect(eventually { first.isRunning })
        let order = Locked<[Double]>([])
        let waiting = [900.0, 700, 800].map { seconds in
            Holder(in: scheduler, within: budget(seconds)) { order.withLock { $0.append(seconds) } }
        }
        #expect(eventually { scheduler.ordinary.queueLength == 3 })
        for holder in [first, waiting[1], waiting[2], waiting[0]] { #expect(holder.finish() == nil) }
        #expect(order.withLock { $0 } == [700, 800, 900])
    }

    @Test func whatCannotEndInTimeIsRefusedAtOnce() {
        let scheduler = Scheduler(cores: 1, costlyCores: 1)
        // Each map takes 100 s, so 350 s leave time for a map behind one other, but not behind two.
        for _ in 0..<200 { scheduler.ordinary.learn(seconds: 100, estimate: 0.01) }
        var holders = [Holder(in: scheduler)]
        #expect(eventually { holders[0].isRunning })
        for count in 1...2 {
            holders.append(Holder(in: scheduler, within: budget(350)))
            #expect(eventually { scheduler.ordinary.queueLength == count })
        }
        #expect(abs(scheduler.ordinary.expectedWait - 200) < 1)
        #expect(throws: Interruption.overloaded) { try scheduler.withTurn(within: budget(350)) { _ in } }
        #expect(holders.map { $0.finish() } == [nil, nil, nil])
        #expect(scheduler.ordinary.expectedWait == 0)
    }

    @Test func aCallerThatLeavesGivesUpItsPlace() {
        let scheduler = Scheduler(cores: 1, costlyCores: 1)
        let first = Holder(in: scheduler)
        #expect(eventually { first.isRunning })
        let hasLeft = Locked(false)
        let second = Holder(in: scheduler, within: TimeBudget(until: Deadline(after: 900)) { hasLeft.withLock { $0 } })
        #expect(eventually { scheduler.ordinary.queueLength == 1 })
        hasLeft.withLock { $0 = true }
        #expect(second.finish() == .cancelled && scheduler.ordinary.queueLength == 0)
        first.finish()
    }

    @Test func costlyMapsQueueApartFromOrdinaryOnes() throws {
        let scheduler = Scheduler(cores: 1, costlyCores: 1)
        let running = Holder(in: scheduler, estimate: 5)
        #expect(eventually { running.isRunning })
        let waiting = Holder(in: scheduler, estimate: 5)
        #expect(eventually { scheduler.costly.queueLength == 1 })
        #expect(try scheduler.withTurn(within: budget(60)) { $0.isCostly } == false)
        #expect([running.finish(), waiting.finish()] == [nil, nil])
    }

    @Test func aMapThatTurnsOutCostlyFreesItsOrdinaryCore() throws {
        let scheduler = Scheduler(cores: 1, costlyCores: 1, costlyTime: 0.002)
        try scheduler.withTurn(within: budget(60)) { turn in
            while !turn.isCostly { try turn.check() }
            #expect(Holder(in: scheduler, within: budget(60)).finish() == nil)
        }
    }

    @Test func onlySoManyMapsArePausedWithTheirMemory() {
        let scheduler = Scheduler(cores: 1, costlyCores: 1, costlyTime: 0.002, mostPaused: 1)
        let running = Holder(in: scheduler, estimate: 5)
        #expect(eventually { running.isRunning })
        let waiting = Holder(in: scheduler, estimate: 5)
        #expect(eventually { scheduler.costly.queueLength == 1 })
        #expect(throws: Interruption.overloaded) {
            try scheduler.withTurn(within: budget(60)) { turn in while true { try turn.check() } }
        }
        #expect([running.finish(), waiting.finish()] == [nil, nil])
    }

    @Test func aMapThatWaitsLeavesItsCoreToOthers() throws {
        let scheduler = Scheduler(cores: 1, costlyCores: 1)
        try scheduler.withTurn(within: budget(60)) { turn in
            turn.stepAside()
            #expect(Holder(in: scheduler, within: budget(60)).finish() == nil)
            try turn.resume()
        }
    }

    @Test func thePoolHearsOfAWaitButNotOfATurnsEnd() throws {
        let count = Locked(0)
        let budget = TimeBudget(until: Deadline(after: 60), willWait: { count.withLock { $0 += 1 } })
        try Scheduler(cores: 1, costlyCores: 1).withTurn(within: budget) { turn in
            turn.stepAside()
            try turn.resume()
        }
        #expect(count.withLock { $0 } == 1)
    }
}
