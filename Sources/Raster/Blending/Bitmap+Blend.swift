import CPixelKernels

extension Bitmap {
    /// Sets each pixel to `mix(backdrop, mode(source × alpha, backdrop), coverage)`.
    ///
    /// The source and its coverage are placed at `x`, `y`, and only what they overlap of `clip` changes. A nil source
    /// is transparent everywhere.
    package func blend(
        _ source: (any PixelSource)?, x: Int, y: Int, clip: PixelRect, alpha: Double = 1, mode: BlendMode = .normal,
        coverage: Mask? = nil
    ) {
        var area = clip.intersection(bounds)
        if let source { area = area.intersection(PixelRect(x: x, y: y, width: source.width, height: source.height)) }
        if let coverage {
            area = area.intersection(PixelRect(x: x, y: y, width: coverage.width, height: coverage.height))
        }
        let alpha = alpha > 0 ? min(alpha, 1) : 0
        let opacity = alpha == 0 ? .transparent : source?.knownOpacity ?? .transparent
        if area.isEmpty || opacity == .transparent && mode.ignoresTransparency { return }

        let replaces = mode == .copy || mode == .normal && (opacity == .opaque || knownOpacity == .transparent)
        knownOpacity = knownOpacity == .opaque && mode.keepsOpaque ? .opaque : .mixed

        let (rows, plane) = (source?.rows, plane)
        defer { withExtendedLifetime((source, coverage)) {} }
        if let rows, replaces, alpha == 1, coverage == nil {
            for line in area.minY..<area.maxY {
                rows.copy(x: area.x - x, y: line - y, count: area.width, to: plane.row(line) + area.x)
            }
            return
        }
        let (kernel, skipsBlanks) = (mode.kernel, mode.ignoresTransparency)
        let wanted = area.minX - x..<area.maxX - x
        withUnsafeTemporaryAllocation(of: UInt32.self, capacity: area.width) { buffer in
            let spare = buffer.baseAddress!
            if source == nil { buffer.initialize(repeating: 0) }
            for line in area.minY..<area.maxY {
                let row = line - y
                var columns = wanted
                if skipsBlanks, let rows { columns = rows.columnsWithInk(inRow: row).clamped(to: wanted) }
                if columns.isEmpty { continue }
                let first = columns.lowerBound
                let from = rows?.pixels(x: first, y: row, count: columns.count, spare: spare) ?? UnsafePointer(spare)
                let covered = coverage.map { $0.plane.row(row) + first }
                pk_blend(plane.row(line) + (x + first), from, covered, columns.count, kernel, Float(alpha))
            }
        }
    }
}

extension BlendMode {
    /// Whether it never thins an opaque backdrop.
    package var keepsOpaque: Bool { ignoresTransparency && self != .destinationOut && self != .xor }
}

extension Bitmap {
    /// As it looks on a white page: a copy, unless it is opaque already.
    package var onWhite: Bitmap {
        guard opacity != .opaque else { return self }
        let page = Bitmap(width: width, height: height, fill: .white)
        page.blend(self, x: 0, y: 0, clip: bounds)
        return page
    }
}
