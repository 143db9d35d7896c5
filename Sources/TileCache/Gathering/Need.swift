/// What a map wants from the cache, and the type of what it gets: some tiles, a resource, or several of either.
@usableFromInline
package protocol Need {
    associatedtype Answer

    /// Joins a gathering. Once that has waited, the result gives the answer; it is called once.
    func start(in gathering: Gathering) -> () -> Answer
}

extension Array: Need where Element: Need {
    @inlinable
    package func start(in gathering: Gathering) -> () -> [Element.Answer] {
        guard !isEmpty else { return { [] } }
        let answers = map { $0.start(in: gathering) }
        return { answers.map { $0() } }
    }
}

/// Two needs of different types.
package struct BothNeeds<First: Need, Second: Need>: Need {
    private let first: First
    private let second: Second

    package init(_ first: First, _ second: Second) {
        self.first = first
        self.second = second
    }

    package func start(in gathering: Gathering) -> () -> (First.Answer, Second.Answer) {
        let answers = (first.start(in: gathering), second.start(in: gathering))
        return { (answers.0(), answers.1()) }
    }
}

/// The need of a layer that is drawn from the scene alone.
package struct NoNeeds: Need {
    package init() {}

    package func start(in gathering: Gathering) -> () -> Void { {} }
}
