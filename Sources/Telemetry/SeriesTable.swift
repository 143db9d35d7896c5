/// A hash table of series, in memory that the processes of a pool share. It takes no lock, so any of them may be killed
/// at any moment. Rows are found by name and never freed, so counts outlive workers and configurations.
package struct SeriesTable: @unchecked Sendable {
    /// Enough for some 500 sources. Series beyond that are not recorded.
    package static let capacity = 4096
    package static let size = capacity * Series.size

    /// The table that metrics write to. Set it before any thread starts.
    nonisolated(unsafe) package static var current: SeriesTable?

    private static let nobody = -1

    private let memory: UnsafeMutableRawPointer
    private let worker: Int

    /// - Parameters:
    ///   - memory: `size` bytes, zero at first, that last as long as the process.
    ///   - worker: A number that no other living worker has.
    package init(memory: UnsafeMutableRawPointer, worker: Int? = nil) {
        (self.memory, self.worker) = (memory, worker ?? Self.nobody)
    }

    /// Takes a worker that has ended out of the gauges.
    package func forget(worker: Int) {
        for series in namedRows where series.owner == worker { series.set(0) }
    }

    func series(_ name: String, _ labels: [String], isShare: Bool = false) -> Series? {
        let owner = isShare ? worker : Self.nobody
        let identity = Self.identity(name, labels, owner: owner)
        let start = Int(UInt(bitPattern: identity) >> 32)
        for step in 0..<Self.capacity {
            let series = row((start + step) % Self.capacity)
            guard series.claim(for: identity) else { continue }
            if !series.isNamed { series.name([name] + labels, owner: owner) }
            return series
        }
        return nil
    }

    /// The cells of each series by its key, with the workers' shares summed.
    var totals: [[String]: [Int]] {
        Dictionary(namedRows.map { ($0.key, $0.cells) }) { zip($0, $1).map { $0 &+ $1 } }
    }

    private var namedRows: [Series] { (0..<Self.capacity).lazy.map(row).filter(\.isNamed) }

    private func row(_ index: Int) -> Series { Series(at: memory + index * Series.size) }

    /// FNV-1a, which unlike `Hasher` is the same in every process. It is never zero.
    private static func identity(_ name: String, _ labels: [String], owner: Int) -> Int {
        let prime: UInt64 = 0x100_0000_01b3
        func mixed(_ start: UInt64, with text: String) -> UInt64 {
            var text = text
            return text.withUTF8 { $0.reduce(start) { ($0 ^ UInt64($1)) &* prime } } &* prime
        }
        let start = (0xcbf2_9ce4_8422_2325 ^ UInt64(truncatingIfNeeded: owner)) &* prime
        return Int(truncatingIfNeeded: labels.reduce(mixed(start, with: name), mixed) | 1)
    }
}
