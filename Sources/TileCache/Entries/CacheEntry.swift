/// A decoded item and what its reply said of keeping it. The origin's policy is applied on each use, so a change of `ttl`
/// also holds for entries that are already cached.
final class CacheEntry: Sendable {
    enum Standing {
        case fresh
        /// Expired, but served as good while it is refreshed.
        case inGrace
        /// Served only if no fresh copy comes in time.
        case stale
        /// Expired, and the upstream forbids serving it so.
        case unusable
    }

    /// Nil for a tile that a sparse source does not have.
    let content: (any CacheContent)?
    let freshness: Freshness
    /// Why its last refresh failed. It then counts as stale even in its grace, though no map waits for another try.
    let refreshFailure: String?

    /// A file is looked at again after this long.
    private static let recheckInterval = 1.0
    /// The lifetime of local tiles, and the most that an absence is believed without a header that says more.
    private static let shortLifetime = 300.0
    private static let settledLifetime = 30 * 86400.0

    init(content: (any CacheContent)?, freshness: Freshness, refreshFailure: String? = nil) {
        self.content = content
        self.freshness = freshness
        self.refreshFailure = refreshFailure
    }

    func standing(under terms: CacheTerms, now: Double) -> Standing {
        if let edition = terms.edition, freshness.etag != edition { return .unusable }
        if terms.isOffline { return .fresh }
        let held = now - freshness.received
        if held < -60 { return .stale }  // The clock was set back.
        if !terms.isRemote, freshness.hasValidator || content == nil {
            return held < min(Self.recheckInterval, terms.policy.ttl ?? .infinity) ? .fresh : .stale
        }
        let (left, directives) = (timeLeft(under: terms, now: now), directives(under: terms))
        if directives?.forbidsStoring == true { return .unusable }  // It was kept under a `ttl` that is gone.
        if left > 0 { return .fresh }
        if directives?.forbidsStale == true { return .unusable }
        return -left < directives?.staleWhileRevalidate ?? terms.policy.grace ? .inGrace : .stale
    }

    /// How long a map that shows this tile may be kept.
    func lifetime(under terms: CacheTerms, now: Double) -> Double {
        guard mayBeKept(under: terms) else { return 0 }
        return terms.isRemote && !terms.isOffline
            ? max(0, timeLeft(under: terms, now: now)) : Self.fixedLifetime(under: terms)
    }

    /// The lifetime of a layer whose tiles have no say in it.
    static func fixedLifetime(under terms: CacheTerms) -> Double {
        terms.policy.ttl ?? (terms.isRemote ? terms.policy.defaultTTL : shortLifetime)
    }

    func mayBeKept(under terms: CacheTerms) -> Bool {
        terms.policy.caching != .none && directives(under: terms)?.forbidsStoring != true
    }

    private func directives(under terms: CacheTerms) -> Freshness.Directives? {
        terms.policy.ttl == nil && !isSettled(under: terms) ? freshness.directives : nil
    }

    /// Whether it is a picture of an observed frame, which does not change whatever its headers say.
    private func isSettled(under terms: CacheTerms) -> Bool {
        guard let settledAt = terms.settledAt, terms.policy.ttl == nil else { return false }
        return content != nil && freshness.received >= settledAt
    }

    private func timeLeft(under terms: CacheTerms, now: Double) -> Double {
        let held = max(0, now - freshness.received)
        if freshness.substituteTime != nil {
            // The frame that was asked for may yet be published.
            return min(terms.policy.ttl ?? freshness.directives?.lifetime ?? .infinity, Self.shortLifetime) - held
        }
        if isSettled(under: terms) { return Self.settledLifetime - held }
        if let lifetime = directives(under: terms)?.lifetime { return lifetime - freshness.initialAge - held }
        let lifetime = Self.fixedLifetime(under: terms)
        return (content == nil && terms.policy.ttl == nil ? min(lifetime, Self.shortLifetime) : lifetime) - held
    }
}

extension CacheEntry {
    /// For what is made here, and so never expires.
    convenience init(made content: any CacheContent) {
        self.init(content: content, freshness: Freshness(received: 0))
    }
}
