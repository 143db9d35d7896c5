import Codecs
import Foundation
import Geo
import Loading
import MapRenderer
import Support
import TileCache
import TileSources
import Timelines

/// `check --probe`: one tile from each source, past the cache.
enum Probe {
    static let option = Option(name: "--probe", summary: "also fetch a tile from each source")

    /// Decodes a tile only to see that it is one.
    struct Check: TileDecoder {
        /// 0 by 0 for a vector tile.
        struct Size: CacheContent {
            let width: Int
            let height: Int
            let byteCount = 0
        }

        let format: TileFormat
        let limits: Limits
        var margin = TileMargin.none
        let identity = "check"

        func decode(_ bytes: [UInt8], at address: TileAddress) throws(LoadFailure) -> Size {
            guard format == .features else { return try size(of: bytes, at: address) }
            _ = try VectorTileDecoder(maxBytes: limits.tileBytes).decode(bytes, at: address)
            return Size(width: 0, height: 0)
        }

        private func size(of bytes: [UInt8], at address: TileAddress) throws(LoadFailure) -> Size {
            do {
                if format == .values {
                    let grid = try ValueTile.decode(bytes, maxSide: limits.tileSide)
                    return Size(width: grid.width, height: grid.height)
                }
                let picture = try margin.decode(bytes, at: address, maxSide: limits.tileSide)
                return Size(width: picture.width, height: picture.height)
            } catch {
                throw LoadFailure(error.description)
            }
        }
    }

    /// Prints a line for each source, and throws if any failed.
    static func run(_ sources: [SourceDefinition], limits: Limits) throws {
        let results = Locked<[String: Result<String, LoadFailure>]>([:])
        let group = DispatchGroup()
        for source in sources {
            group.enter()
            Thread.detachNewThread {
                let result = Result { () throws(LoadFailure) in try probe(source, limits: limits) }
                results.withLock { $0[source.name] = result }
                group.leave()
            }
        }
        group.wait()
        var (rows, failed) = ([(String, String)](), [String]())
        for (name, result) in results.withLock({ $0 }).sorted(by: { $0.key < $1.key }) {
            do { rows.append((name, try result.get())) } catch {
                rows.append((name, "FAILED: \(error.reason)"))
                failed.append("\(name) (\(error.reason))")
            }
        }
        Console.say("\nA tile from each source:\n\(Console.table(rows))")
        guard failed.isEmpty else { throw CommandError("No tile came from \(failed.joined(separator: ", ")).") }
    }

    /// The frame at a time, or the latest; nil for a source without time.
    static func frame(of source: SourceDefinition, at time: Date? = nil) throws(LoadFailure) -> Frame? {
        guard let timeline = source.timeline else { return nil }
        let list = try waitForCompletion { timeline.source.loadFrames(timeout: source.policy.timeout, completion: $0) }
            .get()
        let frame = if let time { list.frame(atOrBefore: time, now: .now) } else { list.latest(now: .now) }
        guard let frame else { throw LoadFailure(time == nil ? "it has no frame" : "it has no frame that early") }
        return frame
    }

    private static func lowestLevel(of source: SourceDefinition, frame: Frame?) throws(LoadFailure) -> Int {
        guard let surveyed = source.abilities.survey else { return source.zoomRange.lowerBound }
        let levels = try waitForCompletion {
            surveyed.findLevels(of: frame, timeout: source.policy.timeout, completion: $0)
        }.get()
        return levels?.first(where: source.levelLimits.contains) ?? source.zoomRange.lowerBound
    }

    /// Asks for the tile in the middle of the source's bounds at its lowest zoom.
    private static func probe(_ source: SourceDefinition, limits: Limits) throws(LoadFailure) -> String {
        if source.source.isRemote, source.policy.caching == .offline { return "not asked: it is offline" }
        let frame = try frame(of: source)
        let middle = (source.bounds ?? .world).worldRect.center
        let z = try lowestLevel(of: source, frame: frame)
        let side = 1 << z
        let address = TileAddress(
            z: z, x: Int(middle.x * Double(side)) % side, y: min(side - 1, Int(middle.y * Double(side))))
        let request = TileRequest(address: address, frame: frame, timeout: source.policy.timeout)
        let started = ContinuousClock.now
        let reply = try waitForCompletion { source.source.load(request, completion: $0) }.get()
        let milliseconds = Int(started.duration(to: .now) / .milliseconds(1))
        let tile = "\(address)" + (frame.map { " at \(Timestamp.text($0.time))" } ?? "")
        guard case .bytes(let bytes) = reply.content else {
            let advice = "check its address, min_zoom and bounds"
            guard source.isSparse else { throw LoadFailure("it has no tile \(tile); \(advice)") }
            return "empty: it has no tile \(tile). If it should, \(advice)"
        }
        let size = try Check(format: source.content, limits: limits, margin: source.margin).decode(bytes, at: address)
        let kind = source.content == .features ? "vector" : "\(size.width)x\(size.height)"
        let facts = "ok: \(tile), \(kind), \(Console.size(Double(bytes.count))) in \(milliseconds) ms"
        let isAsPromised = source.content != .picture || size.width == source.tileSize
        return isAsPromised ? facts : facts + "; but tile_size is \(source.tileSize)"
    }
}
