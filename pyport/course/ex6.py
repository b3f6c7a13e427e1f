"""Exercise 6: support vector machines and a spam classifier. Word indices start at 0."""

from pyport.course.mail import email_features, process_email, read_vocabulary
from pyport.course.stemmer import porter_stemmer
from pyport.course.svm import (
    Model,
    dataset3_params,
    gaussian_kernel,
    linear_kernel,
    svm_predict,
    svm_train,
)

__all__ = [
    "Model",
    "dataset3_params",
    "email_features",
    "gaussian_kernel",
    "linear_kernel",
    "porter_stemmer",
    "process_email",
    "read_vocabulary",
    "svm_predict",
    "svm_train",
]
