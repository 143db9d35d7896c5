import Foundation
import Geo
import Support
import TestSupport
import Testing
import TileCache
import TileSources
import Timelines

/// A cache directory, a source and a clock that a test can move. Each `process()` is another user of the directory.
final class Bench: @unchecked Sendable {
    static let tile = TileAddress(z: 5, x: 10, y: 12)

    let folder: TemporaryFolder
    let source: MockSource
    let decoder = TextDecoder()
    var definition: SourceDefinition
    var settings = CacheSettings()
    private(set) lazy var cache = process()
    private let offset = Locked(0.0)

    init(isRemote: Bool = true) throws {
        folder = try TemporaryFolder()
        source = MockSource(isRemote: isRemote)
        definition = SourceDefinition(name: "mock", source: source)
        settings.directory = folder.path + "/cache"
    }

    static func row(_ count: Int, y: Int = 0) -> [TileAddress] { (0..<count).map { TileAddress(z: 12, x: $0, y: y) } }

    func process(threads: Int = 64) -> TileCache {
        TileCache(settings: settings, processes: 1, requestThreads: threads) { [offset] in
            Date.now.timeIntervalSince1970 + offset.withLock { $0 }
        }
    }

    func pass(_ seconds: Double) { offset.withLock { $0 += seconds } }

    func demand(_ addresses: [TileAddress] = [tile], frame: Frame? = nil, density: Int = 1) -> TileDemand<Text> {
        TileDemand(source: definition, decoder: decoder, frame: frame, density: density, addresses: addresses)
    }

    @discardableResult
    func gather(_ addresses: [TileAddress] = [tile], in other: TileCache? = nil, within: Double = 30) -> GatheredLayer {
        (other ?? cache).gather([demand(addresses)], deadline: Deadline(after: within))[0]
    }

    /// Starts a gather on another thread; calling the result waits for it.
    func begin(_ addresses: [TileAddress] = [tile], in other: TileCache? = nil) -> () -> GatheredLayer {
        let (cache, demand, result) = (other ?? cache, demand(addresses), Locked<GatheredLayer?>(nil))
        Thread.detachNewThread {
            let layer = cache.gather([demand], deadline: Deadline(after: 30))[0]
            result.withLock { $0 = layer }
        }
        return {
            while true {
                if let layer = result.withLock({ $0 }) { return layer }
                usleep(1000)
            }
        }
    }

    func settle(_ other: TileCache? = nil) { (other ?? cache).finishBackgroundWork(by: Deadline(after: 30)) }

    func files(_ suffix: String = ".tile") -> [String] {
        let names = (try? FileManager.default.subpathsOfDirectory(atPath: settings.directory)) ?? []
        return names.filter { $0.hasSuffix(suffix) }.map { settings.directory + "/" + $0 }
    }
}

typealias GatheredLayer = GatheredTiles<Text>

extension GatheredLayer {
    /// What stands in a tile's place, as text.
    func text(at address: TileAddress = Bench.tile) -> String {
        func text(_ content: Text?) -> String { content?.text ?? "-" }
        return switch tiles[address] {
        case .exact(let content): text(content)
        case .empty: "empty"
        case .ancestor(let ancestor, let content): "ancestor \(ancestor): \(text(content))"
        case .children(let contents): "children \(contents.map(text).joined(separator: " "))"
        case .missing: "missing"
        case nil: "no entry"
        }
    }

    var faults: [Int] { [staleCount, standInCount, missingCount] }
    var isWhole: Bool { faults == [0, 0, 0] && reason == nil }
}
