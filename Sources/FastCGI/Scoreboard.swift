import Foundation
import Synchronization
import Telemetry

/// Memory that the supervisor owns and every worker maps, with a slot for each worker and then the pool's metrics.
/// It stays mapped until the process ends, since any thread may count something until then.
package final class Scoreboard: @unchecked Sendable {
    package enum Phase: Int {
        case vacant
        case starting
        /// Set by the worker, which then waits to be called on.
        case ready
        /// Set by the supervisor.
        case serving
        /// Takes no more requests, and exits when it has answered those it has.
        case draining
    }

    private struct Slot: ~Copyable {
        let phase: Atomic<Int>
        let heartbeat: Atomic<Int>
        let load: Atomic<Int>
    }

    /// Room for the largest pool, its successor and two generations that still drain.
    private static let capacity = PoolSettings.workerRange.upperBound * 4
    private static let slotsSize = capacity * MemoryLayout<Slot>.stride
    private static let size = slotsSize + SeriesTable.size + MemoryLayout<Atomic<Int>>.size

    let file: Descriptor
    private let slots: UnsafeMutablePointer<Slot>
    /// No slot from this one on has ever had a worker.
    private let firstUnused: UnsafeMutablePointer<Atomic<Int>>

    package convenience init() throws {
        try self.init(file: Descriptor(memoryFile: "scoreboard", bytes: [UInt8](repeating: 0, count: Self.size)))
    }

    init(file: Descriptor) throws {
        guard let memory = mmap(nil, Self.size, PROT_READ | PROT_WRITE, MAP_SHARED, file.number, 0),
            memory != MAP_FAILED
        else { throw PoolError(cannot: "map shared memory", code: errno) }
        self.file = file
        slots = memory.bindMemory(to: Slot.self, capacity: Self.capacity)
        firstUnused = (memory + Self.slotsSize + SeriesTable.size).bindMemory(to: Atomic<Int>.self, capacity: 1)
    }

    /// Has this process's metrics go here. Call it before any thread starts.
    func holdMetrics(ofWorker slot: Int? = nil) {
        SeriesTable.current = SeriesTable(memory: UnsafeMutableRawPointer(slots) + Self.slotsSize, worker: slot)
    }

    var vacantSlot: Int? { (0..<Self.capacity).first { self[phase: $0] == .vacant } }

    package subscript(phase slot: Int) -> Phase {
        get { Phase(rawValue: slots[slot].phase.load(ordering: .acquiring)) ?? .vacant }
        set {
            firstUnused.pointee.max(slot + 1, ordering: .relaxed)
            slots[slot].phase.store(newValue.rawValue, ordering: .releasing)
        }
    }

    /// A count that a worker raises for as long as it runs.
    subscript(heartbeat slot: Int) -> Int {
        get { slots[slot].heartbeat.load(ordering: .relaxed) }
        set { slots[slot].heartbeat.store(newValue, ordering: .relaxed) }
    }

    /// A worker's unanswered requests.
    package subscript(load slot: Int) -> Int {
        get { slots[slot].load.load(ordering: .relaxed) }
        set { slots[slot].load.store(newValue, ordering: .relaxed) }
    }

    /// Moves a slot on, unless the other process has moved it first.
    func advance(_ slot: Int, from old: Phase, to new: Phase) {
        _ = slots[slot].phase.compareExchange(
            expected: old.rawValue, desired: new.rawValue, ordering: .acquiringAndReleasing)
    }

    /// One that is less busy, or else an earlier idle one: maps that come one by one then share one memory cache.
    package func hasWorker(betterPlacedThan slot: Int) -> Bool {
        let load = self[load: slot]
        let rivals = load == 0 ? 0..<slot : 0..<firstUnused.pointee.load(ordering: .relaxed)
        return rivals.contains { self[phase: $0] == .serving && self[load: $0] < max(load, 1) }
    }
}
