import Drawing
import Geo
import Raster
import Support

/// Places the texts of markers and shapes. All that fit at their sites choose first; the rest move out on leader lines.
package struct CaptionPlacer {
    package struct Request {
        let site: CaptionSite
        /// Of each way to set its text, the best first.
        let sizes: [Point]

        package init(site: CaptionSite, sizes: [Point]) {
            self.site = site
            self.sizes = sizes
        }
    }

    package struct Spot {
        package let rect: PixelRect
        /// The index of the size that it has.
        package let layout: Int
        package var leader: (from: Point, to: Point)?
    }

    /// With more captions than this, a second try would not find them all room either.
    private static let mostRetried = 150
    /// After so many captions in a row have found no place further out, the image is full.
    private static let mostFailures = 100

    private let scale: Double
    /// All that a caption may not cover.
    package private(set) var collisions: CollisionIndex
    /// Panels and captions, which no leader line crosses.
    private var lettering: CollisionIndex
    /// The areas that have captions. One that lies on another's would be misread.
    private var areas: CollisionIndex

    /// - Parameter panels: What was taken before any marker was.
    package init(in collisions: CollisionIndex, panels: CollisionIndex, viewport: Viewport) {
        self.collisions = collisions
        lettering = panels
        areas = CollisionIndex(viewport)
        scale = viewport.scale
    }

    /// Nil for each that has no room.
    package mutating func place(_ requests: [Request], checkpoint: any Checkpoint) throws(Interruption) -> [Spot?] {
        var fanned = self
        let spots = try place(requests, fans: requests.map { _ in nil }, checkpoint: checkpoint)
        let placedCount = spots.count { $0 != nil }
        guard placedCount < requests.count, requests.count <= Self.mostRetried else { return spots }
        // Captions that stand close round a crowd of icons wall in the rest.
        let sites = requests.map(\.site)
        let fans = sites.map { LeaderWays.fanning($0, among: sites, scale: scale) }
        guard fans.contains(where: { $0 != nil }) else { return spots }
        let others = try fanned.place(requests, fans: fans, checkpoint: checkpoint)
        guard others.count(where: { $0 != nil }) > placedCount else { return spots }
        self = fanned
        return others
    }

    /// - Parameter fans: For each request that is to move out in any case.
    private mutating func place(_ requests: [Request], fans: [LeaderWays?], checkpoint: any Checkpoint)
        throws(Interruption) -> [Spot?]
    {
        var spots: [Spot?] = []
        let quarter = Double(collisions.image.width * collisions.image.height) / 4
        for (request, fan) in zip(requests, fans) {
            try checkpoint.check()
            spots.append(fan == nil ? closeSpot(for: request) : nil)
            if let spot = spots[spots.count - 1] { take(spot) }
            let body = request.site.body
            if case .area = request.site, body.size.x * body.size.y < quarter { areas.take(body) }
        }
        var failures = 0
        for (index, request) in requests.enumerated() where spots[index] == nil {
            try checkpoint.check()
            spots[index] =
                failures < Self.mostFailures
                ? outerSpot(for: request, ways: fans[index] ?? .usual) : overhangingSpot(for: request)
            failures = spots[index] == nil ? failures + 1 : 0
            if let spot = spots[index] { take(spot) }
        }
        return spots
    }

    private func closeSpot(for request: Request) -> Spot? {
        for (layout, size) in request.sizes.enumerated() {
            for box in request.site.closeBoxes(size: size) {
                if let rect = freeRect(box), request.site.suits(box) { return Spot(rect: rect, layout: layout) }
            }
        }
        return nil
    }

    private func outerSpot(for request: Request, ways: LeaderWays) -> Spot? {
        var untidy: Spot?
        return tidySpot(for: request, gaps: ways.nearGaps, directions: ways.directions, untidy: &untidy)
            ?? overhangingSpot(for: request)
            ?? tidySpot(for: request, gaps: ways.farGaps, directions: ways.directions, untidy: &untidy)
            ?? untidy ?? coveringSpot(for: request)
    }

    /// In the middle of an area that holds most of it.
    private func overhangingSpot(for request: Request) -> Spot? {
        guard let size = request.sizes.last, (request.site.body.size / size).min() >= 0.7 else { return nil }
        return coveringSpot(for: request)
    }

    private func coveringSpot(for request: Request) -> Spot? {
        guard let size = request.sizes.last else { return nil }
        return freeRect(Box(around: request.site.anchor, reach: size / 2)).map {
            Spot(rect: $0, layout: request.sizes.count - 1)
        }
    }

    /// On a leader line that crosses no icon or other line, and on no area.
    /// - Parameter untidy: If nil, becomes the first that is free but for those rules.
    private func tidySpot(for request: Request, gaps: [Double], directions: [Point], untidy: inout Spot?) -> Spot? {
        let site = request.site
        let inner = Box(collisions.image).widened(by: -4 * scale)
        for gap in gaps {
            for (layout, size) in request.sizes.enumerated() {
                for box in site.outerBoxes(size: size, gap: gap * scale, directions: directions) {
                    guard inner.contains(box), let rect = freeRect(box) else { continue }
                    let isOffAreas = areas.isFree(rect)
                    guard isOffAreas || untidy == nil else { continue }
                    let leader = leader(from: site, to: rect)
                    let dots = dots(from: leader.from, to: leader.to)
                    guard dots.allSatisfy({ lettering.isFree($0, padding: 0) }) else { continue }
                    let (spot, body) = (Spot(rect: rect, layout: layout, leader: leader), site.body)
                    if isOffAreas, dots.allSatisfy({ body.intersects($0) || collisions.isFree($0, padding: 0) }) {
                        return spot
                    }
                    untidy = untidy ?? spot
                }
            }
        }
        return nil
    }

    private func leader(from site: CaptionSite, to rect: PixelRect) -> (from: Point, to: Point) {
        let (start, end) = (site.anchor, Box(rect).nearest(to: site.anchor))
        guard case .icon(let icon, _) = site, let inside = ConvexClip(icon).span(from: start, to: end) else {
            return (start, end)
        }
        return (start + (end - start) * inside.upperBound * 0.8, end)
    }

    private func freeRect(_ box: Box) -> PixelRect? {
        let (corner, size) = (box.low.rounded(.toNearestOrEven), box.size.rounded(.toNearestOrEven))
        let whole = Box(low: corner, high: corner + size)
        guard Box(collisions.image).contains(whole) else { return nil }
        let rect = PixelRect(touching: whole)
        return collisions.isFree(rect) ? rect : nil
    }

    private mutating func take(_ spot: Spot) {
        collisions.take(spot.rect)
        lettering.take(spot.rect)
        guard let leader = spot.leader else { return }
        for dot in dots(from: leader.from, to: leader.to) { collisions.take(dot) }
    }

    /// Small boxes along a line, short of its end.
    private func dots(from start: Point, to end: Point) -> [Box] {
        let count = max(1, Int((end - start).length / (4 * scale)))
        return (0..<count).map { Box(around: start + (end - start) * (Double($0) / Double(count))).widened(by: scale) }
    }
}
