//! The section on item response theory.

catalogue! {
    GUESSING_FITS_BETTER =
        "Allowing for guessing (3PL) describes the answers better than leaving it out (2PL), by \
         AIC. Weak students get hard items right more often than ability alone explains.";
    GUESSING_FITS_NO_BETTER =
        "Allowing for guessing (3PL) does not describe the answers better than leaving it out \
         (2PL), by AIC.";
    ONE_KIND_OF_MODEL =
        "There is no verdict on guessing, as only one kind of model could be fitted.";
    all_lean_on_priors(students) =
        " With fewer than {students} students, all estimates lean on the priors, and similar \
         misfit counts are weak evidence about guessing.";
    guessing_leans_on_priors(students) =
        " With fewer than {students} students, the 3PL estimates lean on the priors, and similar \
         misfit counts are weak evidence about guessing.";
    second_dimension(weight, limit) =
        "the strongest pattern left over has the weight of {weight} items, and the limit is \
         {limit}";
    one_dimension(evidence) =
        "There is no sign that the test measures more than one thing: {evidence}.";
    several_dimensions(evidence) =
        "The test may measure more than one thing: {evidence}. Subscores by topic may say more \
         than the total.";
    TEST_INFORMATION = "Test information";
    TEST_INFORMATION_BY_ABILITY = "Test information by ability.";
    ABILITY_AXIS = "Ability (0 is the class's average)";
    curve(item) = "The model's curve for {item}, over the observed shares right.";
    left_out(items) = "Left out, having no variance or partial marks: {items}.";
    misfit_legend(misfit_level) =
        "An item misfits if its S-X2 has p below {misfit_level}, which one in twenty does by \
         chance. A lower AIC or BIC is a better model.";
    ITEM_RESPONSE_THEORY = "Item response theory";
    parameters_in_workbook(students) =
        "Parameters and abilities are in the workbook. From {students} students, this report also \
         shows them, with item curves.";
    model(model) = "The {model} model";
    INFORMATION_LEGEND =
        "The test measures most precisely where its information is highest. An item's slope is \
         how sharply it separates students, and its difficulty the ability at which it does so. \
         Items that misfit are in bold.";
    ITEM_CURVES = "Item curves";
    CURVES_LEGEND =
        "Each panel shows the chance of a right answer, from 0 up to 1, against ability, from −3 \
         across to 3. The line is the model, and the dots are groups of students.";
    IRT_INFORMATION = "IRT information";
    INFORMATION = "Information";
    IRT = "IRT";
    IRT_MODELS = "IRT models";
}
