import Foundation
import Support

/// One map's right to use a core. It belongs to the map's thread; work on other threads checks `budget` instead.
package final class Turn: Checkpoint {
    package let budget: TimeBudget
    package private(set) var isCostly = false

    private let scheduler: Scheduler
    private let startingProcessorTime = Turn.processorTime
    private var estimate = Scheduler.ordinaryEstimate
    /// Nil while it has no core.
    private var holding: Stopwatch?
    /// In its present lane, before `holding`.
    private var heldSeconds = 0.0

    init(in scheduler: Scheduler, budget: TimeBudget) {
        self.scheduler = scheduler
        self.budget = budget
    }

    private var lane: Lane { isCostly ? scheduler.costly : scheduler.ordinary }

    package func check() throws(Interruption) {
        try budget.check()
        // The processor's clock is a system call, and cannot be ahead of the wall's.
        guard !isCostly, let holding, heldSeconds + holding.elapsed > scheduler.costlyTime else { return }
        let used = Self.processorTime - startingProcessorTime
        guard used > scheduler.costlyTime else { return }
        guard scheduler.costly.queueLength < scheduler.mostPaused else { throw .overloaded }
        try expect(seconds: max(used, 2 * Scheduler.costlyEstimate))
    }

    /// Says how long the rest of the work will take, and waits for a core in the lane that suits it.
    package func expect(seconds: Double) throws(Interruption) {
        if seconds > Scheduler.costlyEstimate {
            if !isCostly { end() }
            isCostly = true
            // An estimate is too rough to refuse a map that has all its time before it.
            estimate = min(seconds, budget.deadline.remaining / 2)
        }
        try takeCore(estimate: estimate)
    }

    /// Lets others have the core while this map waits for something.
    package func stepAside() {
        leaveCore()
        budget.willWait()
    }

    /// Takes a core again, ahead of all that came later.
    package func resume() throws(Interruption) {
        try takeCore(estimate: 0)
        try budget.check()
    }

    func end() {
        leaveCore()
        if heldSeconds > 0 { lane.learn(seconds: heldSeconds, estimate: estimate) }
        heldSeconds = 0
    }

    private func leaveCore() {
        guard let held = holding?.elapsed else { return }
        holding = nil
        heldSeconds += held
        lane.leave()
    }

    private func takeCore(estimate: Double) throws(Interruption) {
        guard holding == nil else { return }
        try lane.enter(estimate: estimate, within: budget)
        holding = Stopwatch()
    }

    /// Of the calling thread, in seconds.
    package static var processorTime: Double {
        var time = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}
