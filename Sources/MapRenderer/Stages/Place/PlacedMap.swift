import Labels

/// The panels and the symbols of all layers have their places, and the report is complete.
package final class PlacedMap {
    let framed: FramedScene
    /// From the bottom up.
    let layers: [(paint: LayerPaint, symbols: [PlacedSymbol])]
    let panels: PanelLayout
    package let report: MapReport

    package init(_ prepared: PreparedMap, in context: RenderContext) throws {
        framed = prepared.framed
        var collisions = CollisionIndex(framed.viewport)
        panels = PanelLayout(prepared.annotations, for: framed, settings: context.$settings, in: &collisions)
        let underPanels = collisions

        var placed = [[PlacedSymbol]](repeating: [], count: prepared.layers.count)
        let inOrder = prepared.layers.indices.compactMap { index in prepared.layers[index].symbols.map { (index, $0) } }
        func place(_ priority: LayerSymbols.Priority) throws {
            // Of a style's labels, those that are painted last choose first.
            for (index, symbols) in priority == .labels ? inOrder.reversed() : inOrder
            where symbols.priority == priority {
                placed[index] = try symbols.place(&collisions)
            }
        }
        try place(.markers)
        let captions = try PlacedCaptions(
            prepared.captions, values: prepared.annotations.values, on: prepared.framed, panels: underPanels,
            in: &collisions, checkpoint: context.turn)
        for priority in LayerSymbols.Priority.allCases where priority != .markers { try place(priority) }
        layers = Array(zip(prepared.layers.map(\.paint) + [LayerPaint.symbolsAlone], placed + [captions.symbols]))

        var annotations = prepared.annotations
        panels.describe(in: &annotations)
        for symbol in placed.joined() {
            if let feature = symbol.feature { annotations.features.append(feature) }
            if let warning = symbol.warning { annotations.warn(warning) }
        }
        captions.describe(in: &annotations)
        let titles = ReaderTitles(framed: framed, settings: context.$settings)
        for (index, layer) in annotations.layers.enumerated() where layer.title == nil && layer.time != nil {
            annotations.layers[index].title = titles[layer.name]
        }
        report = MapReport(framed.viewport, of: framed.scene, annotations: annotations)
    }
}
