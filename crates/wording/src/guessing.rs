//! The guessing check, in test and course reports.

catalogue! {
    evidence(rate, interval) =
        "The weakest students were right on {rate} of the answers that they attempted on the four \
         hardest items (95% interval {interval})";
    against_chance(evidence, chance) = "{evidence}, against {chance} by blind guessing.";
    below_chance(against) =
        "Below chance. {against} They were drawn to wrong options, so blind guessing added little \
         to their marks.";
    at_chance(against) =
        "Consistent with guessing. {against} That does not prove that they guessed, but they did \
         no better and no worse.";
    above_chance(against) =
        "Above chance. {against} Even they knew something of these items, or could rule options \
         out.";
    key_in_doubt(items) =
        "No verdict: {items} may be keyed wrongly, which would make it look hard. Settle the key \
         first.";
    chance_unknown(evidence) =
        "{evidence}. There is no verdict, as chance is not known: set options in itemwise.toml.";
    ALL_OMITTED =
        "No verdict: the weakest students omitted all four of the hardest items, so they did not \
         guess.";
    legend(share, students) =
        "The tables show the weakest {share} ({students}), as in Adair and Jaeger's Tables 3 and \
         4. These same items help to choose that group, which drags its rate down, so the verdict \
         ranks students by the other items.";
    GUESSING = "Guessing";
    GUESSING_SCORES = "Guessing scores";
}
