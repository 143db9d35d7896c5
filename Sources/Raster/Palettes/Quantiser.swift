import CPixelKernels

/// Chooses colours for images that have too many: it gathers a sample into small cells of colour space, keeps splitting
/// the group of cells with the most squared error, and refines the groups' means by k-means.
///
/// Pixels at sharp edges take most of a file's bytes, and small errors in them do not show. So they count for less, and
/// are allowed some error for nothing: flat areas and gradients get the colours, and a plain map does not use them all.
struct Quantiser {
    /// Blue, green, red and alpha, premultiplied.
    private typealias Channels = SIMD4<Float>

    private typealias Sample = (pixel: UInt32, isAtEdge: Bool)

    private struct Cluster {
        var sum = Channels.zero
        var weight: Float = 0
        /// The weighted squared error that is not worth another colour.
        var allowance: Float = 0

        var mean: Channels { sum / weight }
        var pixel: UInt32 {
            let rounded = mean + 0.5
            return UInt32(rounded[0]) | UInt32(rounded[1]) << 8 | UInt32(rounded[2]) << 16 | UInt32(rounded[3]) << 24
        }

        mutating func add(_ other: Cluster) {
            sum += other.sum
            weight += other.weight
            allowance += other.allowance
        }
    }

    /// Some neighbouring elements of the cells.
    private struct Group {
        let range: Range<Int>
        var whole = Cluster()
        var errors = Channels.zero
        /// The error beyond each cell's own allowance, so that edges never excuse the error of a gradient.
        var excess: Float = 0

        init(_ range: Range<Int>, of cells: [Cluster]) {
            self.range = range
            for index in range { whole.add(cells[index]) }
            let mean = whole.mean
            for index in range where range.count > 1 {
                let offset = cells[index].mean - mean
                let error = offset * offset * cells[index].weight
                errors += error
                excess += max(0, error[0] + error[1] + error[2] + error[3] - cells[index].allowance)
            }
        }
    }

    /// Pixels of different kinds never share a colour, so that what is clear or solid stays so.
    private enum Kind: UInt32, CaseIterable {
        case transparent, opaque, translucent

        init(_ pixel: UInt32) { self = pixel >> 24 == 255 ? .opaque : pixel >> 24 == 0 ? .transparent : .translucent }
    }

    /// Few enough for a float to hold the weighted sum of their levels exactly.
    private static let sampleSize = 32_000
    /// About ten levels in each channel.
    private static let edgeAllowance: Float = 300
    /// A colour that would save less than this much of the whole image's mean squared error costs more than it gives.
    private static let leastGain: Float = 0.05

    /// Of four bits a channel.
    private static let shadeCount = 1 << 12

    private var cells: [Cluster] = []

    init(imageCount: Int, image imageAt: (Int) throws -> Bitmap) rethrows {
        var patches: [UInt32] = []
        var isShadeSeen = [Bool](repeating: false, count: Self.shadeCount)
        var samples: [Sample] = []
        for frame in 0..<imageCount {
            let image = try imageAt(frame)
            patches += Self.patches(in: image, isShadeSeen: &isShadeSeen)
            samples += Self.samples(of: image, frame: frame, step: imageCount * image.plane.count / Self.sampleSize + 1)
            withExtendedLifetime(image) {}
        }
        var numbering = PixelNumbering(capacity: samples.count + patches.count + 1)
        func add(_ pixel: UInt32, isAtEdge: Bool) {
            let number = numbering.number(of: pixel & 0xFCFC_FCFC | Kind(pixel).rawValue)
            if number == cells.count { cells.append(Cluster()) }
            let sum = Channels(
                Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), Float(pixel >> 24))
            cells[number].add(
                isAtEdge
                    ? Cluster(sum: sum, weight: 1, allowance: Self.edgeAllowance) : Cluster(sum: 2 * sum, weight: 2))
        }
        for patch in patches { for _ in 0..<3 { add(patch, isAtEdge: false) } }
        for sample in samples { add(sample.pixel, isAtEdge: sample.isAtEdge) }
    }

    private static func samples(of image: Bitmap, frame: Int, step: Int) -> [Sample] {
        let pixels = UnsafeBufferPointer(start: image.plane.samples, count: image.plane.count)
        var samples: [Sample] = []
        samples.reserveCapacity(pixels.count / step + 3)
        // The jitter keeps the sample from running down the same columns, or the same places of each frame.
        for start in stride(from: 0, to: pixels.count, by: step) {
            let jitter = (UInt32(truncatingIfNeeded: start + frame).hashed(bits: 16) * step) >> 16
            let index = min(start + jitter, pixels.count - 1)
            samples.append((pixels[index], isAtEdge: !pk_are_close(pixels[index], pixels[max(index - 1, 0)])))
        }
        guard image.opacity != .opaque else { return samples }
        for kind in [Kind.transparent, .opaque] {
            if let pixel = pixels.first(where: { Kind($0) == kind }) { samples.append((pixel, isAtEdge: false)) }
        }
        return samples
    }

    /// One pixel of each shade that fills even a few pixels in a row, since a sample can miss a small marker.
    private static func patches(in image: Bitmap, isShadeSeen: inout [Bool]) -> [UInt32] {
        var found: [UInt32] = []
        for y in stride(from: 1, to: image.height, by: 3) {
            let row = image.plane.row(y)
            for x in stride(from: 2, to: image.width, by: 2) {
                let pixel = row[x]
                let (red, green, blue): (UInt32, UInt32, UInt32) = (pixel >> 12, pixel >> 8, pixel >> 4)
                let shade = Int((red & 0xF00) | (green & 0xF0) | (blue & 0xF))
                guard !isShadeSeen[shade], pixel == row[x - 1], pixel == row[x - 2] else { continue }
                isShadeSeen[shade] = true
                found.append(pixel)
            }
        }
        return found
    }

    func pixels(limit: Int) -> [UInt32] {
        let cellPixels = cells.map(\.pixel)
        var pixels = split(limit: limit).map(\.whole.pixel)
        for _ in 0..<2 {
            let search = NearestColor(pixels)
            var clusters = [Cluster](repeating: Cluster(), count: pixels.count)
            for (cell, pixel) in zip(cells, cellPixels) where limit > 2 || Kind(pixel) != .translucent {
                clusters[Int(search.index(of: pixel))].add(cell)
            }
            pixels = zip(clusters, pixels).map { $0.weight > 0 ? $0.pixel : $1 }
        }
        return pixels
    }

    private func split(limit: Int) -> [Group] {
        var (ordered, groups): ([Cluster], [Group]) = ([], [])
        for kind in Kind.allCases where groups.count < limit {
            let start = ordered.count
            ordered += cells.filter { Kind($0.pixel) == kind }
            if ordered.count > start { groups.append(Group(start..<ordered.count, of: ordered)) }
        }
        let negligible = Self.leastGain * groups.reduce(0) { $0 + $1.whole.weight }
        while groups.count < limit {
            guard let worst = groups.indices.max(by: { groups[$0].excess < groups[$1].excess }),
                groups[worst].excess > negligible
            else { break }
            let group = groups[worst]
            let axis = (0..<4).first { group.errors[$0] == group.errors.max() } ?? 0
            let threshold = group.whole.mean[axis]
            let cut = ordered[group.range].partition { $0.sum[axis] > threshold * $0.weight }
            // Rounding can put every cell on one side.
            let middle = min(max(cut, group.range.lowerBound + 1), group.range.upperBound - 1)
            groups[worst] = Group(group.range.lowerBound..<middle, of: ordered)
            groups.append(Group(middle..<group.range.upperBound, of: ordered))
        }
        return groups
    }
}
