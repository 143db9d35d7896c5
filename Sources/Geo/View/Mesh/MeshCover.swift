import Foundation

/// The tiles of the map that a warped view may show, each split until it is about a tile's size in the image.
/// Columns run on past the antimeridian, and in a projection rows run on to the poles.
struct MeshCover {
    struct Cell {
        let address: TileAddress
        /// The zoom at which it has about one pixel for each of the image's. It is never above the address's.
        let level: Int
        /// Its side in the image, in pixels.
        let size: Double
    }

    private static let mostCells = 20_000
    private static let deepestLevel = 28
    /// A cell's pixels may be spread over this many of the image's.
    private static let mostEnlargement = 1.25
    /// How far the mesh may be from the projection, in pixels.
    private static let tolerance = 0.15

    let transform: ViewTransform
    /// How many quads a cell has along each side.
    let steps: Int
    /// A tile's pixels for each at scale 1.
    let density: Int
    private(set) var cells: [Cell] = []

    init(_ transform: ViewTransform) {
        self.transform = transform
        let flat = transform.flat
        density = Int(flat.scale.rounded(.up))
        if let heights = transform.heights {
            steps = heights.cellSize * flat.worldSize < 12 * flat.scale ? 32 : 16
        } else {
            steps = transform.isProjected && (200...4000).contains(transform.radius / flat.scale.squareRoot()) ? 16 : 8
        }
        for root in transform.roots { add(root) }
    }

    var isWhole: Bool { cells.count < Self.mostCells }

    var bounds: WorldRect? {
        cells.first.map { first in
            let all = cells.reduce(first.address.worldRect) { $0.union($1.address.worldRect) }
            return transform.withinWorld(all)
        }
    }

    private mutating func add(_ address: TileAddress) {
        let area = transform.withinWorld(address.worldRect)
        guard isWhole, area.width > 0 else { return }
        // Nine points say too little of a larger part of a sphere.
        guard !transform.isProjected || address.z >= 3 else { return split(address) }
        guard let outline = CellOutline(area, in: transform) else { return }
        // What is left of the way to the pole lies between two pixels.
        guard address.isInSquareWorld || outline.along > 0.005 else { return }
        let raised = transform.heights?.raisedRange(in: area) ?? 0...0
        let rises = transform.rise(ofRaised: raised.lowerBound)...transform.rise(ofRaised: raised.upperBound)
        guard let depths = transform.depths(of: outline.box, rises: rises) else { return }
        let depth = max(ViewTransform.nearest, 0.6 * depths.lowerBound + 0.4 * depths.upperBound)
        let across = outline.across * address.worldRect.width / area.width
        let longer = max(across, outline.along)
        // Where it is squeezed one way, a little sharpness the other way is given up for far fewer pixels.
        let squeeze = min(across, outline.along) / max(longer, 1e-12) * foreshortening(atDepth: depth)
        let size = longer / depth * squeeze.squareRoot().squareRoot()
        let side = Double(256 * density)
        let bend = transform.isProjected ? longer / depth * address.worldRect.width * 1.6 / Double(steps * steps) : 0
        let isTooCoarse =
            size > Self.mostEnlargement * side || depths.lowerBound < ViewTransform.nearest || bend > Self.tolerance
            || (outline.taper > 1.5 && size > side / 4 && address.isInSquareWorld)
        if isTooCoarse, address.z < Self.deepestLevel, longer > transform.plane.distance / 1000 {
            return split(address)
        }
        let spare = min(5, max(0, log2(Self.mostEnlargement * side / max(size, 1)).rounded(.down)))
        cells.append(Cell(address: address, level: address.z - Int(spare), size: min(size, 2 * side)))
    }

    private mutating func split(_ address: TileAddress) {
        for child in address.children { add(child) }
    }

    /// The sine of the angle at which the ground is seen. Slopes may face the camera however low it stands.
    private func foreshortening(atDepth depth: Double) -> Double {
        min(1, max(transform.heights == nil ? 0 : 0.35, transform.plane.tiltCosine / depth))
    }
}

/// Where a part of the map lies on a view's plane.
struct CellOutline {
    /// Holds all of it.
    let box: Box
    /// Its lengths from west to east and from north to south.
    let across: Double
    let along: Double
    /// How many times longer one of its parallels is than another.
    let taper: Double

    /// Nil on the far side of a globe.
    init?(_ area: WorldRect, in transform: ViewTransform) {
        let places = (0..<9).map { (index: Int) in
            WorldPoint(
                x: area.minX + area.width * Double(index % 3) / 2, y: area.minY + area.height * Double(index / 3) / 2)
        }
        let angle = 2 * .pi * area.height
        if let sphere = transform.projection, places.allSatisfy({ sphere.facing($0) < -angle / 4 }) { return nil }
        let points = places.map(transform.offset)
        func length(from first: Int, by step: Int) -> Double {
            (points[first + step] - points[first]).length + (points[first + 2 * step] - points[first + step]).length
        }
        let parallels = [0, 3, 6].map { length(from: $0, by: 1) }
        across = parallels.reduce(0, +) / 3
        along = (length(from: 0, by: 3) + length(from: 1, by: 3) + length(from: 2, by: 3)) / 3
        taper = max(parallels[0], parallels[2]) / max(1e-12, min(parallels[0], parallels[2]))
        guard let held = Box(holding: points) else { return nil }
        box = held.widened(by: transform.isProjected ? max(across, along) * angle / 8 : 0)
    }
}

extension TileAddress {
    package var isInSquareWorld: Bool { y >= 0 && y < 1 << z }

    /// The tiles of a level that hold it or make it up.
    package func tiles(atLevel level: Int) -> [TileAddress] {
        guard level > z else { return [TileAddress(z: level, x: x >> (z - level), y: y >> (z - level))] }
        return children.flatMap { $0.tiles(atLevel: level) }
    }
}

extension ViewTransform {
    /// The squares of level 0 that the view may reach.
    var roots: [TileAddress] {
        if let projection {
            let first = Int(projection.west.rounded(.down))
            let rows = Int(WorldPoint.poles.lowerBound)..<Int(WorldPoint.poles.upperBound)
            return rows.flatMap { y in (first...first + 1).map { TileAddress(z: 0, x: $0, y: y) } }
        }
        let pixels = Self.farthest * (plane.distance + plane.halfSize.x)
        let copies = Int(min(256, pixels / flat.worldSize + 1))
        return (-copies...copies).map { TileAddress(z: 0, x: $0, y: 0) }
    }

    /// Its width is not positive if none of it lies in a projection's one copy of the world.
    func withinWorld(_ area: WorldRect) -> WorldRect {
        guard let west = projection?.west else { return area }
        return WorldRect(minX: max(area.minX, west), minY: area.minY, maxX: min(area.maxX, west + 1), maxY: area.maxY)
    }

    /// The depths of a block that stands on part of the plane; nil if the camera sees none of it.
    func depths(of box: Box, rises: ClosedRange<Double>) -> ClosedRange<Double>? {
        let sights = box.corners.flatMap { corner in
            [sight(ofOffset: corner, rise: rises.lowerBound), sight(ofOffset: corner, rise: rises.upperBound)]
        }
        let half = plane.halfSize + 1
        let isOutside =
            sights.allSatisfy { $0.x > half.x * $0.depth } || sights.allSatisfy { $0.x < -half.x * $0.depth }
            || sights.allSatisfy { $0.y > half.y * $0.depth } || sights.allSatisfy { $0.y < -half.y * $0.depth }
        let least = sights.reduce(Double.infinity) { min($0, $1.depth) }
        let most = sights.reduce(-Double.infinity) { max($0, $1.depth) }
        return isOutside || least > Self.farthest || most < Self.nearest ? nil : least...most
    }
}
