"""The built-in generators, each as the arguments of its go_generator.

They differ from a user's in one way: `imports` has import paths, since only the user's own BUILD files can name
their apimachinery. generators.go reads this file for Gazelle, so keep to plain values.
"""

BUILT_IN = {
    # For go_kube_library.
    "conversion": dict(
        tool = "conversion-gen",
        args = ["--output-file={out}", "--go-header-file={header}", "{package}"],
        out = "zz_generated.conversion.go",
        imports = ["k8s.io/apimachinery/pkg/apis/meta/v1", "k8s.io/apimachinery/pkg/conversion", "k8s.io/apimachinery/pkg/runtime"],
        checks = ["conversions"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),
    "deepcopy": dict(
        tool = "deepcopy-gen",
        args = ["--output-file={out}", "--go-header-file={header}", "{package}"],
        out = "zz_generated.deepcopy.go",
        imports = ["k8s.io/apimachinery/pkg/runtime"],
        checks = ["deepcopies"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),
    "defaults": dict(
        tool = "defaulter-gen",
        args = ["--output-file={out}", "--go-header-file={header}", "{package}"],
        out = "zz_generated.defaults.go",
        imports = ["k8s.io/apimachinery/pkg/runtime"],
        checks = ["defaults"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),
    "lifecycle": dict(
        tool = "prerelease-lifecycle-gen",
        args = ["--output-file={out}", "--go-header-file={header}", "{package}"],
        out = "zz_generated.prerelease-lifecycle.go",
        imports = ["k8s.io/apimachinery/pkg/runtime/schema"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),
    "object": dict(
        tool = "controller-gen",
        args = ["object{options}", 'paths="{package}"'],
        out = "zz_generated.deepcopy.go",
        imports = ["k8s.io/apimachinery/pkg/runtime"],
        checks = ["controller-gen", "deepcopies"],
        ignores_type_errors = True,
        may_write_nothing = True,
    ),
    "register": dict(
        tool = "register-gen",
        args = ["--output-file={out}", "--go-header-file={header}", "{package}"],
        out = "zz_generated.register.go",
        imports = ["k8s.io/apimachinery/pkg/apis/meta/v1", "k8s.io/apimachinery/pkg/runtime"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),
    "validation": dict(
        tool = "validation-gen",
        args = ["--output-file={out}", "--go-header-file={header}", "{package}"],
        out = "zz_generated.validations.go",
        imports = ["k8s.io/apimachinery/pkg/api/safe", "k8s.io/apimachinery/pkg/api/validate", "k8s.io/apimachinery/pkg/runtime"],
        checks = ["validations"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),

    # For kube_crds, kube_rbac and kube_webhooks.
    "crd": dict(
        tool = "controller-gen",
        args = ["crd{options}", "output:dir={out}", 'paths="{package}"'],
        checks = ["controller-gen", "crds"],
        ignores_type_errors = True,
        may_write_nothing = True,
    ),
    "rbac": dict(
        tool = "controller-gen",
        args = ["rbac{options}", "output:dir={out}", 'paths="{package}"'],
        checks = ["controller-gen", "rbac"],
        ignores_type_errors = True,
        may_write_nothing = True,
    ),
    "webhook": dict(
        tool = "controller-gen",
        args = ["webhook{options}", "output:dir={out}", 'paths="{package}"'],
        checks = ["controller-gen", "webhooks"],
        ignores_type_errors = True,
        may_write_nothing = True,
    ),

    # For go_kube_clients. clients.bzl has what they write.
    "client": dict(
        tool = "client-gen",
        args = ["--output-dir={out}", "--output-pkg={importpath}", "--go-header-file={header}", "--input-base=", "--input={package}"],
        checks = ["clients"],
        ignores_type_errors = True,
        uses_driver = True,
    ),
    "client_applyconfiguration": dict(
        tool = "applyconfiguration-gen",
        args = ["--output-dir={out}", "--output-pkg={importpath}", "--go-header-file={header}", "{package}"],
        checks = ["apply"],
        ignores_type_errors = True,
        uses_driver = True,
    ),
    "client_resources": dict(
        tool = "controller-gen",
        args = ["crd", "output:dir={out}"],
        checks = ["resources"],
        ignores_type_errors = True,
    ),
    "informer": dict(
        tool = "informer-gen",
        args = ["--output-dir={out}", "--output-pkg={importpath}", "--go-header-file={header}", "{package}"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),
    "lister": dict(
        tool = "lister-gen",
        args = ["--output-dir={out}", "--output-pkg={importpath}", "--go-header-file={header}", "{package}"],
        checks = ["listers"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),

    # For go_generated_files. It writes a folder in that of each package.
    "applyconfiguration": dict(
        tool = "controller-gen",
        args = ["applyconfiguration{options}", 'paths="{package}"'],
        imports = ["k8s.io/apimachinery/pkg/util/managedfields", "k8s.io/client-go/applyconfigurations/meta/v1", "k8s.io/client-go/testing"],
        checks = ["controller-gen"],
        ignores_type_errors = True,
    ),

    # For go_openapi_library, under engine=upstream.
    "openapi": dict(
        tool = "openapi-gen",
        args = ["--output-dir={out}", "--output-pkg={importpath}", "--go-header-file={header}", "--output-file=_definitions.go", "--report-filename={out}/_report", "{package}"],
        checks = ["definitions"],
        ignores_type_errors = True,
        may_write_nothing = True,
        uses_driver = True,
    ),
}
