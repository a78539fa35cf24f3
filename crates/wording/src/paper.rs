//! Question papers and answer workbooks, as students read them.

catalogue! {
    fill_in(instructions) =
        "{instructions} Fill in only the shaded cells, save, and return this file.";
    CHOOSE_A_MARK = "Choose Correct, Wrong or Not sure, or leave it blank.";
    on_topic(topic) = "on \"{topic}\"";
    IN_ALL = "in all";
    ON_OTHER_TOPICS = "on other topics";
    ELIMINATION_IN_WORKBOOK =
        "In your answer workbook, choose Correct if you are sure that an option is right, Wrong \
         if you are sure that it is not, and otherwise Not sure.";
    OMITTING_IN_WORKBOOK =
        "Not sure, or nothing, for every option omits the question. Omit rather than guess.";
    ELIMINATION_ON_PAPER =
        "Beside each option write C if you are sure that it is right, W if you are sure that it \
         is wrong, and otherwise a question mark.";
    OMITTING_ON_PAPER =
        "A question mark for every option omits the question. Omit rather than guess.";
    CHOICE_IN_WORKBOOK =
        "In your answer workbook, choose Correct beside your answer. You may mark other options \
         Wrong or Not sure.";
    OMITTING_CHOICE_IN_WORKBOOK = "Leave every option blank to omit a question.";
    CHOICE_ON_PAPER = "Give the letter of your answer to each question.";
    OMITTING_CHOICE_ON_PAPER = "Leave it blank to omit the question.";
    with_options(value, options) = "{value} with {options} options";
    ALL = "all";
    RULING_OUT = "One mark for each wrong option that you mark Wrong.";
    DICHOTOMOUS_RULE =
        "A right answer earns the question's points. A wrong answer costs nothing, so answer \
         every question.";
    formula_rule(penalties) =
        "A right answer earns the question's points, and an omit nothing. A wrong answer loses a \
         share of them: {penalties}.";
    GUESSING_GAINS_NOTHING = "Blind guessing gains nothing on average.";
    elimination_rule(ruling_out) =
        "{ruling_out} One more if the right option is the only one that you mark Correct. Not \
         sure earns nothing.";
    elimination_penalty(ranges) =
        "Marking the right option Wrong loses a mark for every wrong option. So a question's \
         marks run from {ranges}, and are scaled to its points.";
    elimination_range(lowest, options) = "−{lowest} to {options}";
    coombs_rule(ruling_out) =
        "{ruling_out} Marking the right option Wrong loses a mark for every wrong option.";
    coombs_ranges(ranges) = "A question's marks run from {ranges}, and are scaled to its points.";
    coombs_range(most) = "−{most} to {most}";
    ARNOLD_RULE =
        "Marking wrong options Wrong earns what a guess among the rest would be worth above \
         chance, and all of the points when only the right one is left.";
    arnold_penalty(penalties) =
        "Marking the right option Wrong loses a share of the points: {penalties}.";
    CKM_RULE =
        "Your score estimates what you know, from how many questions you get right, get wrong and \
         omit. It is not a percentage mark.";
    OMIT_RATHER_THAN_GUESS =
        "An omit counts for more than a wrong answer, so omit rather than guess.";
    CHOOSE_ALL_THAT_APPLY = " (Choose all that apply.)";
    OTHER_QUESTIONS =
        "A written answer, or one that needs several options, is simply right or wrong.";
    INSTRUCTIONS = "Instructions";
    SCORING_GUIDE = "Scoring guide";
    name_and_number(line) = "Name {line}      Student number {line}";
    POINT = "point";
    POINTS = "points";
    version(label) = "Version {label}";
    subtitle(questions, points) = "{questions}  ·  {points} points";
}
