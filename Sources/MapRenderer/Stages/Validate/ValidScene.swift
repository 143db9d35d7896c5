import Locales
import Scene
import Support

/// A scene whose every value is in range. Later stages do arithmetic on them unchecked.
package struct ValidScene {
    @Boxed var scene: Scene
    @Boxed private(set) var annotations = Annotations()

    package init(_ scene: Scene, encoding: Encoding?, limits: Limits) throws(RenderError) {
        self.scene = scene
        if let encoding {
            try encoding.validate()
            guard scene.frames <= 1 || encoding.format != .jpeg else {
                throw .invalid(
                    "frames", "frames is \(scene.frames), but a JPEG cannot move; ask for .gif, .png or .webp.")
            }
            if encoding.colors != nil, encoding.format == .jpeg || encoding.format == .webp {
                annotations.warn("ignored colors, which only PNG and GIF have")
            }
            if encoding.quality != nil, encoding.format == .png || encoding.format == .gif {
                annotations.warn("ignored quality, which only JPEG and WebP have")
            }
        }
        try scene.validate(against: limits)
        try require(scene.maxAge ?? 0, in: 0...Double.infinity, parameter: "max_age")
    }

    /// Takes the wording that its locale comes to.
    mutating func word(by translations: Translations) {
        scene.wording = translations.wording(locale: scene.locale, language: scene.language)
        if let warning = scene.locale.flatMap(translations.warning) { annotations.warn(warning) }
    }

    /// For a stage that fills in values which are in range too.
    init(_ earlier: ValidScene, as scene: Scene, adding more: Annotations) {
        self.scene = scene
        annotations = earlier.annotations
        annotations.add(more)
    }
}
