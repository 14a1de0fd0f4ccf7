# These lines are where a provider that was made from upjet's template says what it runs.
export TERRAFORM_VERSION ?= 1.5.7
export TERRAFORM_PROVIDER_SOURCE ?= hashicorp/vault
export TERRAFORM_PROVIDER_VERSION ?= 5.9.0
export TERRAFORM_NATIVE_PROVIDER_BINARY ?= terraform-provider-vault_v$(TERRAFORM_PROVIDER_VERSION)
