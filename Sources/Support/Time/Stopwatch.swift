import Dispatch

/// Times one stage after another.
package struct Stopwatch: Sendable {
    private var start = DispatchTime.now()

    package init() {}

    /// Seconds since the last lap, which goes on.
    package var elapsed: Double { seconds(until: .now()) }

    /// Seconds since the last lap, which ends.
    package mutating func lap() -> Double {
        let now = DispatchTime.now()
        defer { start = now }
        return seconds(until: now)
    }

    private func seconds(until end: DispatchTime) -> Double {
        Double(end.uptimeNanoseconds - start.uptimeNanoseconds) / 1e9
    }
}
