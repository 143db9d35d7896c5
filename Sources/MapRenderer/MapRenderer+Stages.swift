import Scene
import Support

extension MapRenderer {
    /// A map's whole way. Each stage is a value made from the one before, and all run under one budget.
    /// - Parameter encoding: Nil for the report alone, which paints nothing.
    /// - Parameter measuring: Whether an image's report is to have the values of its fields too.
    func run(_ scene: Scene, encoding: Encoding?, measuring: Bool = false, within budget: TimeBudget)
        throws(RenderError) -> RenderedMap
    {
        var valid = try ValidScene(scene, encoding: encoding, limits: settings.limits)
        valid.word(by: settings.translations)
        return try withContext(within: budget) { context -> RenderedMap in
            var stopwatch = Stopwatch()
            context.measures = measuring || encoding == nil

            let located = try valid.located(in: &context).inLocalZone(in: context)
            if let look = scene.lookAround { return try run(look, of: located, encoding: encoding, in: &context) }
            var resolved = try ResolvedScene(located, in: context)
            try resolved.select(asked: scene, in: &context)
            let framed = try FramedScene(resolved, in: context)
            try framed.warp(in: context)
            let plan = try MapPlan(framed, in: context)
            let reservation = try context.makeRoom(for: plan, encoding: encoding, in: memory)
            defer { withExtendedLifetime(reservation) {} }
            let gathered = try GatheredMap(plan, in: context)
            var timings = MapReport.Timings(gather: stopwatch.lap())
            let prepared = try PreparedMap(gathered, in: context)
            let placed = try PlacedMap(prepared, in: context)
            timings.draw = stopwatch.lap()
            let painter = MapPainter(placed, in: context)
            let bytes = try encoding?.bytes(of: painter, in: context) ?? []

            // The encoder asks for each frame as it goes.
            timings.draw += painter.seconds
            timings.encode = stopwatch.lap() - painter.seconds
            var report = placed.report
            report.timings = timings
            return RenderedMap(bytes: bytes, report: report)
        }
    }
}
