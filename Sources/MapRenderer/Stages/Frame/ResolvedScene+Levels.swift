import TileCache
import TileSources

extension ResolvedScene {
    /// Narrows each source to the levels that it holds in the frames shown.
    mutating func surveyLevels(at clock: MapClock, in context: RenderContext) throws {
        let surveys = sources.flatMap { source -> [LevelSurvey] in
            guard source.definition.abilities.survey != nil else { return [] }
            guard source.definition.timeline != nil else {
                return LevelSurvey(of: source.definition, frame: nil).map { [$0] } ?? []
            }
            // A time that has no frame is refused when its layer is made.
            let picks = (try? clock.frames(of: source))?.picks ?? []
            return picks.compactMap(\.frame).compactMap { LevelSurvey(of: source.definition, frame: $0) }
        }
        guard !surveys.isEmpty else { return }
        let gathering = context.makeSurveyGathering()
        let pending = surveys.start(in: gathering)
        try context.wait(for: gathering)
        let answers = Array(zip(surveys, pending()))
        updateSources { $0.definition.adopt(answers) }
    }
}
