/// A position on a flat surface: an image, a tile or the map.
@usableFromInline package typealias Point = SIMD2<Double>

extension Point {
    package init(_ point: ImagePoint) { self.init(point.x, point.y) }

    package var length: Double { (x * x + y * y).squareRoot() }
}

/// An upright rectangle, edges included. Its tests are inlinable, as the search for a label's room does little else.
@usableFromInline
package struct Box: Sendable, Hashable {
    @usableFromInline package var low: Point
    @usableFromInline package var high: Point

    @inlinable package init(low: Point, high: Point) {
        self.low = low
        self.high = high
    }

    @inlinable package init(around point: Point, reach: Point = .zero) {
        self.init(low: point - reach, high: point + reach)
    }

    /// Nil if there are no points.
    package init?(holding points: [Point]) {
        guard let first = points.first else { return nil }
        self.init(around: first)
        for point in points { include(point) }
    }

    /// Clockwise from the top left.
    package var corners: [Point] { [low, Point(high.x, low.y), high, Point(low.x, high.y)] }

    package mutating func include(_ point: Point) {
        low = Point(min(low.x, point.x), min(low.y, point.y))
        high = Point(max(high.x, point.x), max(high.y, point.y))
    }

    @inlinable package func widened(by margin: Double) -> Box { Box(low: low - margin, high: high + margin) }

    @inlinable package func intersects(_ other: Box) -> Bool {
        low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y
    }

    @inlinable package func contains(_ other: Box) -> Bool {
        low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y && other.high.y <= high.y
    }
}
