# Figures and printed tables. Each has a job of its own, which depends on its own code alone.


def exhibit_of(wildcards):
    study, groups = study_of(wildcards), inventory(wildcards.study)["groups"]
    try:
        return plan.find(study, groups, wildcards.name)
    except MbmfError as error:
        run.stop(error)


def exhibit_inputs(maker):
    def find(wildcards):
        exhibit = exhibit_of(wildcards)
        tables = {name: work(name, wildcards.study) for name in exhibit.needs}
        return {"code": code(maker, exhibit.module), **tables}

    return find


rule figure:
    input:
        unpack(exhibit_inputs("figures")),
    output:
        pdf=paths.figure("{name}", "pdf"),
        png=report(paths.figure("{name}", "png"), category="{study}", subcategory="Figures"),
    params:
        call="files",
        settings=lambda wildcards: exhibit_of(wildcards).arguments,
    run:
        workers.run(rule, input, output, params, threads)


rule printed_table:
    input:
        unpack(exhibit_inputs("report.tables")),
    output:
        csv=report(paths.csv("{name}"), category="{study}", subcategory="Tables"),
        markdown="results/{study}/tables/{name}.md",
        latex="results/{study}/tables/{name}.tex",
        cells=work("{name}.json"),
    wildcard_constraints:
        name=r"(table|appendix)_[\w-]+",
    params:
        call="files",
        settings=lambda wildcards: exhibit_of(wildcards).arguments,
    run:
        workers.run(rule, input, output, params, threads)
