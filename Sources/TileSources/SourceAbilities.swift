import Fields

/// What a source can do beside loading tiles. It is found once, as every map asks and a cast is slow.
package final class SourceAbilities: Sendable {
    package let fields: (any FieldSource)?
    package let survey: (any SurveyedSource)?
    package let editions: (any EditionedSource)?
    package let described: DescribedSource?

    init(of source: any TileSource) {
        fields = source as? any FieldSource
        survey = source as? any SurveyedSource
        editions = source as? any EditionedSource
        described = source as? DescribedSource
    }
}
