# Writes one set from Debian's R packages as CSV, label first: Rscript export.R NAME FILE
args <- commandArgs(trailingOnly = TRUE)
sets <- list(
  spam      = list("spam", "kernlab", "type", function(y) y == "spam"),
  dna       = list("DNA", "mlbench", "Class", function(y) y == "n"),
  satellite = list("Satellite", "mlbench", "classes", function(y) as.integer(y) <= 3),
  letter    = list("LetterRecognition", "mlbench", "lettr", function(y) as.integer(y) <= 13),
  shuttle   = list("Shuttle", "mlbench", "Class", function(y) y == "Rad.Flow")
)
set <- setNames(sets[[args[1]]], c("name", "package", "label", "positive"))
frame <- get(data(list = set$name, package = set$package))
features <- sapply(frame[names(frame) != set$label], function(x) as.numeric(as.character(x)))
write.table(cbind(ifelse(set$positive(frame[[set$label]]), 1, -1), features), args[2],
            sep = ",", row.names = FALSE, col.names = FALSE)
