//! What each limit on the input counts.

catalogue! {
    CELLS_IN_A_KEY_TABLE = "cells in a key table";
    DIFFERENT_ANSWERS_TO_ONE_ITEM = "different answers to one item";
    BYTES_IN_A_LINE = "bytes in a line";
    BYTES_IN_A_WORKBOOK = "bytes in a workbook";
    BYTES_IN_A_TEXT_FILE = "bytes in a text file";
    CELLS_IN_ODS = "cells, empty ones included, for an ods file of this size";
    UNPACKED_BYTES = "unpacked bytes for a file of this size";
    CELLS_IN_FILE = "cells, empty ones included, for a file of this size";
    CELLS_IN_XLS = "cells, empty ones included, for an xls file of this size";
    STUDENTS_TIMES_ITEMS = "students times items for this many answers";
    BYTES_IN_A_CELL = "bytes in a cell";
    TEXT_IN_FILE = "bytes of text for a file of this size";
    CELLS_IN_TABLE = "cells, empty ones included, for a table with this much in it";
    KEY_ROWS = "key rows";
    ITEMS_OVER_ALL_VERSIONS = "items over all versions";
    VERSIONS_TIMES_ITEMS = "versions times items";
    BYTES_IN_A_FILE = "bytes in a file";
    TEMPLATE_FILES = "template files";
}
