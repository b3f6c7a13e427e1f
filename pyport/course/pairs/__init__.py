"""One module an exercise. Each has `pairs(folder)`, for the .m files in that folder."""
