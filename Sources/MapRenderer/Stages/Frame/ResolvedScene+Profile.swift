import Foundation
import Geo
import Scene
import TileSources

extension ResolvedScene {
    /// About how many heights are read along a line, and the least metres between them.
    private static let profileSamples = 2000.0
    private static let leastProfileStep = 5.0

    /// Adds the height profile of its longest line, if it asks for one.
    mutating func addProfile(in context: RenderContext) throws {
        guard scene.profile != .hidden else { return }
        guard let (entry, index) = longestLine, case .shape(let shape, var features) = entries[entry].content else {
            annotations.warn("ignored profile, as the map has no route or track")
            return
        }
        var notes = Annotations()
        let line = features[index]
        if let profile = try recordedProfile(of: line) ?? surveyedProfile(of: line, noting: &notes, in: context) {
            features[index].profile = profile
            entries[entry].content = .shape(shape, features)
            notes.profile = (profile, line.paint.strokes.last?.color ?? line.paint.fill)
        } else {
            let lack = "the line has no heights of its own, and no source of elevation has any for it"
            notes.degrade("profile: not drawn, as \(lack)", isLasting: !notes.isDegraded)
            notes.flags.append(("profile", "no heights"))
        }
        annotations.add(notes)
    }

    private var longestLine: (entry: Int, feature: Int)? {
        var longest: (entry: Int, feature: Int, metres: Double)?
        for (entry, candidate) in entries.enumerated() {
            guard case .shape(_, let features) = candidate.content else { continue }
            for (index, styled) in features.enumerated() {
                let metres = styled.feature.geometry.metres
                if metres > longest?.metres ?? 0 { longest = (entry, index, metres) }
            }
        }
        return longest.map { ($0.entry, $0.feature) }
    }

    /// From the file's own heights, unless most points lack one. Planners write 0 for each.
    private func recordedProfile(of line: StyledFeature) -> HeightProfile? {
        let (lines, heights) = (line.feature.geometry.lines, line.feature.heights)
        let points = lines.joined()
        guard 2 * points.count(where: { heights[$0] != nil }) > points.count,
            heights.values.contains(where: { $0 != 0 })
        else { return nil }
        return HeightProfile(along: lines) { heights[$0] }
    }

    private func surveyedProfile(of line: StyledFeature, noting notes: inout Annotations, in context: RenderContext)
        throws -> HeightProfile?
    {
        let geometry = line.feature.geometry
        let step = max(Self.leastProfileStep, geometry.metres / Self.profileSamples)
        let lines = geometry.lines(everyMetres: step, isGeodesic: line.edges == .geodesic)
        let places = lines.joined().map { WorldPoint($0) }
        guard let start = lines.joined().first, let source = elevationSource(at: places[0], in: context) else {
            return nil
        }
        let parallel = WorldPoint.equator * cos(start.latitude * .pi / 180)
        let level = source.level(for: Int(log2(max(1, parallel / step / Double(source.tileSize)))))
        let count = Double(1 << level)
        let cover = Set(
            places.map {
                TileAddress(z: level, x: Int(($0.x * count).rounded(.down)), y: Int(min($0.y * count, count - 1)))
            })
        guard let demand = HeightDemand(source, under: Array(cover), limits: context.limits) else { return nil }
        let tiles = try context.gather(demand)
        notes.add(source, isSettled: !source.isRemote, tiles: [tiles])
        notes.layers = []
        let heights = HeightField(tiles)
        let profile = HeightProfile(along: lines) { heights.metres(at: WorldPoint($0)) }
        if profile?.isWhole == false {
            let warning = "profile: \(source.name) has no heights for part of the line, so its ascent is too low"
            notes.degrade(warning, isLasting: !notes.isDegraded)
            notes.flags.append(("profile", "some heights missing"))
        }
        return profile
    }

    /// The terrain's, or one that the map draws, or else the configuration's first whose bounds hold a place.
    private func elevationSource(at place: WorldPoint, in context: RenderContext) -> SourceDefinition? {
        let spot = WorldRect(minX: place.x, minY: place.y, maxX: place.x, maxY: place.y)
        let candidates = sources.map(\.definition) + context.settings.catalog.elevationSources
        return terrainSource?.definition
            ?? candidates.first { source in
                source.elevation != nil && source.coveredAreas.contains { spot.copies(meeting: $0.worldRect) != nil }
            }
    }
}
