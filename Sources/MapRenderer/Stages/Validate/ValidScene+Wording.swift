import Locales

extension ValidScene {
    /// Takes the wording that its locale comes to.
    mutating func word(by translations: Translations) {
        scene.wording = translations.wording(locale: scene.locale, language: scene.language)
        if let warning = scene.locale.flatMap(translations.warning) { annotations.warn(warning) }
    }
}
