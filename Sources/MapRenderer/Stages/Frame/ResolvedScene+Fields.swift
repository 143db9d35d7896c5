import Fields
import Foundation
import Looks
import Scene
import TileCache
import TileSources
import Timelines

extension ResolvedScene {
    /// Opens the frames of its grids, so that their units, legends and places are known.
    mutating func openFields(at clock: MapClock, in context: RenderContext) throws {
        let grids = try sources.compactMap { source -> (source: Source, store: any FieldSource, choice: FrameChoice)? in
            guard let store = source.fieldSource, let choice = try clock.frames(of: source) else { return nil }
            return (source, store, choice)
        }
        guard !grids.isEmpty else { return }
        let nowcasts = try nowcasts(at: clock, in: context)
        let gathering = context.makeSurveyGathering(waitsForFiles: true)
        let pending = grids.map { source, store, choice in
            choice.picks.compactMap(\.frame).filter { !$0.isNowcast }.map {
                FieldResource($0, of: store, definition: source.definition, assuming: source.assumedQuantity)
            }
        }.start(in: gathering)
        try context.wait(for: gathering)

        var shown: [Int: ShownFields] = [:]
        for ((source, store, choice), answers) in zip(grids, pending()) {
            let list = try clock.list(of: source)
            var rest = answers[...]
            let nowcast = nowcasts[source.id]?.nowcast
            let frames = try choice.picks.map { pick -> ShownField? in
                try context.turn.check()
                guard let frame = pick.frame, let list,
                    let field = frame.isNowcast ? nowcast?.field(of: frame) : rest.popFirst()?.value
                else { return nil }
                guard let period = source.options.period else {
                    return try ShownField(
                        field, frame: frame, isForecast: pick.isForecast, of: source, in: list, units: scene.units,
                        wording: scene.wording)
                }
                return try ShownField(
                    period, endingAt: pick.due ?? frame.time, last: field, of: source, from: nowcast ?? store, in: list,
                    at: clock,
                    units: scene.units, wording: scene.wording)
            }
            shown[source.id] = ShownFields(
                choice: choice, frames: frames, fault: answers.first { $0.value == nil }?.fault)
            shown[source.id]?.nowcast = nowcasts[source.id]
        }
        updateSources { $0.fields = shown[$0.id] }
    }
}

extension ResolvedScene.Source {
    /// Nil for a source of tiles.
    var fieldSource: (any FieldSource)? { definition.abilities.fields }

    var fieldChoice: FieldChoice { (definition.source as? GridSource)?.choice ?? FieldChoice() }

    /// What the configuration says of frames that do not say what they hold.
    var assumedQuantity: Quantity {
        var quantity = Quantity(name: fieldChoice.name, unit: look.scale?.unit)
        if quantity.unit == nil, look.scale == nil, let field = quantity.field {
            quantity.unit = Legend.usual(for: Quantity(name: field.rawValue))?.unit
        }
        let scale = options.ramp.flatMap(Legend.builtIn) ?? look.scale ?? Legend.usual(for: quantity)
        if scale?.categories.isEmpty == false { quantity.kind = .category }
        return quantity
    }
}
