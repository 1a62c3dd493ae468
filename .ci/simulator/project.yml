# The XcodeGen spec of .ci/check-simulator. The shop is the host app of both test bundles.
name: Simulator
options:
  bundleIdPrefix: com.example.navviz
  deploymentTarget: { iOS: "15.0" }
packages:
  navviz: { path: ../.. }
settings:
  SWIFT_VERSION: "6.0"
  GENERATE_INFOPLIST_FILE: YES
  CURRENT_PROJECT_VERSION: 1
  MARKETING_VERSION: "1.0"
  CODE_SIGNING_ALLOWED: NO
targets:
  Shop:
    type: application
    platform: iOS
    sources: [Host, ../../samples/Shop/Sources/Shop]
    dependencies:
      # With NavvizTestKit in the tests, this is the layout of an app that has UI tests too.
      - { package: navviz, products: [NavvizKit, NavvizRecorderKit] }
    settings:
      INFOPLIST_KEY_UIApplicationSceneManifest_Generation: YES
      INFOPLIST_KEY_UILaunchScreen_Generation: YES
      SWIFT_ACTIVE_COMPILATION_CONDITIONS: $(inherited) $(SHOP_CONDITIONS)
    scheme:
      testTargets: [ShopTests, PortableUIKitTests]
  ShopTests:
    type: bundle.unit-test
    platform: iOS
    sources: [../../samples/Shop/Tests/ShopTests]
    dependencies:
      - { target: Shop }
      - { package: navviz, products: [NavvizKit, NavvizTestKit] }
  PortableUIKitTests:
    type: bundle.unit-test
    platform: iOS
    sources: [../../Tests/PortableUIKitTests]
    dependencies:
      - { target: Shop }
      - { package: navviz, products: [NavvizKit, NavvizTestKit] }
